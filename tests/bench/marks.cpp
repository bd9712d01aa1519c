#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "support/simulated_ranks.hpp"
#include "support/simulated_share.hpp"

namespace arena::bench {

void measure_marks() {
  constexpr int bots = 20'000;
  constexpr double share = 0.7;
  constexpr double margin = 0.1;
  Random chance(1);
  const std::vector<std::pair<std::string, test::PlayStyle>> styles{
      {"wins and losses", {}},
      {"many ties", {.ties = 0.5}},
      {"unequal seats", {.seat_advantage = 0.8}},
      {"random moves", {.has_openings = true}},
      {"one result an opening", {.has_openings = true, .sameness = 1}}};
  for (const auto& [name, style] : styles) {
    double failed = 0;
    double passed = 0;
    double games = 0;
    for (int bot = 0; bot < bots; ++bot) {
      failed += test::simulate_threshold(share, style, share, margin, chance).has_passed ? 0 : 1;
      passed += test::simulate_threshold(share - margin, style, share, margin, chance).has_passed ? 1 : 0;
      const double strength = 0.2 + 0.8 * (bot + 0.5) / bots;
      games += static_cast<double>(test::simulate_threshold(strength, style, share, margin, chance).games);
    }
    at_most("score_share, " + name + ": 70% fails, in %", 100 * failed / bots, 5);
    at_most("  60% passes, in %", 100 * passed / bots, 5);
    // Where an opening's two games end alike, a fixed test needs a pair for each of its trials too.
    const double fixed = SequentialTest::fixed_trials(share, margin) * (1 + style.sameness);
    at_most(fmt::format("  {:.0f} games in a class, of {:.0f} fixed", games / bots, fixed),
            games / bots / fixed, 0.5);
    double luck = 0;
    for (int percent = 5; percent < 100; percent += 5)
      luck = std::max(luck, test::simulate_luck(percent / 100.0, style, share, chance));
    at_most("  luck in proportional credit at worst, in %", 100 * luck, 5);
  }
  chance.seed(1);
  for (const test::SimulatedClass& kind : {test::SimulatedClass{5},
                                           {30},
                                           {100},
                                           {.students = 100, .spread = 300},
                                           {.students = 100, .form = 100}}) {
    const test::RankLuck luck =
        test::simulate_rank_luck(kind, static_cast<int>(1000 / kind.students), chance);
    at_most(
        fmt::format(
            "class_rank of {} over {} Elo, form {}: {:.0f} sets, {:.0f}% flagged; luck, once {:.1f}, in %",
            kind.students, kind.spread, kind.form, luck.sets, 100 * luck.flagged_share,
            100 * luck.of_one_set),
        100 * luck.unflagged, 5);
  }
}

}  // namespace arena::bench
