#include <doctest/doctest.h>

#include "support/simulated_share.hpp"

namespace arena::test {

TEST_CASE("a threshold keeps its error rates, with ties, unequal seats and shared openings") {
  // 5% of them, and three deviations of that count. `./dev bench marks` tries enough bots to do without
  // those.
  constexpr int bots = 1500;
  constexpr int most_errors = 75 + 25;
  Random chance(1);
  for (const auto& asked :
       {std::pair(0.7, 0.1), {0.5, 0.1}, {0.9, 0.1}, {1.0, 0.1}, {0.3, 0.2}, {0.1, 0.1}}) {
    const double share = asked.first;
    const double margin = asked.second;
    for (const PlayStyle style : {PlayStyle{},
                                  {.ties = 0.5},
                                  {.ties = 1},
                                  {.seat_advantage = 0.8},
                                  {.has_openings = true},
                                  {.has_openings = true, .sameness = 0.5},
                                  {.has_openings = true, .sameness = 1},
                                  {.setups = 80},
                                  {.ties = 0.3, .seat_advantage = 1, .setups = 20}}) {
      int wrongly_failed = 0;
      int wrongly_passed = 0;
      for (int bot = 0; bot < bots; ++bot) {
        wrongly_failed += simulate_threshold(share, style, share, margin, chance).has_passed ? 0 : 1;
        wrongly_passed += simulate_threshold(share - margin, style, share, margin, chance).has_passed ? 1 : 0;
      }
      INFO(share, ", ties ", style.ties, ", seats ", style.seat_advantage, ", sameness ", style.sameness,
           ", setups ", style.setups);
      CHECK(wrongly_failed <= most_errors);
      CHECK(wrongly_passed <= most_errors);
    }
  }
}

TEST_CASE("another seed moves a proportional mark by under 5% of its points") {
  Random chance(3);
  for (const double true_share : {0.1, 0.4, 0.62, 0.7})
    CHECK(simulate_luck(true_share, {}, 0.7, chance) < 0.05);
}

TEST_CASE("the interval holds the true share about 95 times in 100") {
  Random chance(2);
  for (const PlayStyle style :
       {PlayStyle{}, {.ties = 0.5}, {.seat_advantage = 0.8}, {.has_openings = true, .sameness = 1}}) {
    int held = 0;
    for (int bot = 0; bot < 1000; ++bot) {
      SequentialTest test = test_for(style, 0.1);
      for (int set = 0; set < 200; ++set) play_set(0.7, style, test, chance);
      held += test.interval().first <= 0.7 && test.interval().second >= 0.7 ? 1 : 0;
    }
    CHECK(held >= 925);
    CHECK(held <= 985);
  }
}

}  // namespace arena::test
