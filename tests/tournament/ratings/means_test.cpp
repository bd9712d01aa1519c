// docs/reference/ratings.md gives the figures that these print.
#include "tournament/ratings/means.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <arena/random.hpp>
#include <array>
#include <cmath>

namespace arena::test {
namespace {

// Each has the mean 1, and none is below 0.
struct ScoreKind {
  const char* name;
  double (*of_share)(double);

  double draw(Random& chance) const { return of_share((static_cast<double>(chance() >> 11) + 0.5) / 0x1p53); }
};

constexpr std::array<ScoreKind, 4> score_kinds{
    {{"Even, from 0 to twice the mean", [](double share) { return 2 * share; }},
     {"Skewed, as in tiles", [](double share) { return 0.4 - 0.6 * std::log(share); }},
     {"Steady, but 1 game in 20 is a fault", [](double share) { return share < 0.05 ? 0 : 1 / 0.95; }},
     {"1 game in 20 scores five times as much", [](double share) { return (share < 0.05 ? 5 : 1) / 1.2; }}}};

constexpr int simulations = 2000;

struct Decisions {
  int wrong = 0;
  double games = 0;

  void add(bool is_wrong, double played) { wrong += is_wrong ? 1 : 0, games += played; }
  std::string figures() const {
    return fmt::format("{:.1f}% | {:.0f}", 100.0 * wrong / simulations, games / simulations);
  }
};

}  // namespace

TEST_CASE("a mean that is just enough, or a margin below, is misjudged at most 1 time in 20") {
  Random chance(1);
  for (const ScoreKind& kind : score_kinds) {
    for (const double margin : {0.1, 0.25}) {
      std::array<Decisions, 2> seen;
      for (int bot = 0; bot < 2 * simulations; ++bot) {
        const bool is_enough = bot % 2 == 0;
        AverageTest test(1, margin, 1);
        while (!test.reaches()) test.add(0, kind.draw(chance) * (is_enough ? 1 : 1 - margin));
        seen[bot % 2].add(test.reaches() != is_enough, static_cast<double>(test.trials()));
      }
      MESSAGE(fmt::format("| {} | {} | {} | {} |", kind.name, margin, seen[0].figures(), seen[1].figures()));
      for (const Decisions& decisions : seen) CHECK(decisions.wrong <= simulations / 20);
    }
  }
}

TEST_CASE(
    "a bot whose rare faults cost it a margin passes at most 1 time in 20, however much a fault costs") {
  Random chance(3);
  for (const double span : {10, 40, 250}) {
    for (const double clean_lead : {0, 1, 5}) {
      const double fault_rate = (1 + clean_lead) / (span + clean_lead);
      int passes = 0;
      for (int bot = 0; bot < simulations; ++bot) {
        AverageTest test(0, 1, span);
        while (!test.reaches())
          test.add(0, score_kinds[0].draw(chance) / 2 < fault_rate ? -span : clean_lead);
        passes += test.reaches() == true ? 1 : 0;
      }
      INFO(span, ", ", clean_lead);
      CHECK(passes <= simulations / 20);
    }
  }
}

TEST_CASE("a match by points calls equal bots different, or misses a lead, at most 1 time in 20") {
  constexpr double margin = 0.1;
  Random chance(2);
  for (const ScoreKind& kind : score_kinds) {
    std::array<Decisions, 2> seen;
    for (int match = 0; match < 2 * simulations; ++match) {
      const double lead = match % 2 * margin;
      DifferenceTest test(margin);
      double games = 0;
      for (; test.decision(true) == Better::undecided; ++games) {
        const double first = kind.draw(chance) * (1 + lead / 2);
        test.add(first, kind.draw(chance) * (1 - lead / 2));
      }
      seen[match % 2].add(test.decision(true) != (lead > 0 ? Better::first : Better::equal), games);
    }
    MESSAGE(fmt::format("| {} | {} | {} |", kind.name, seen[0].figures(), seen[1].figures()));
    for (const Decisions& decisions : seen) CHECK(decisions.wrong <= simulations / 20);
  }
}

TEST_CASE("the interval of a mean is Student's, and one value has none") {
  Sample sample;
  for (const double score : {2, 4, 4, 4, 5, 5, 7, 9}) sample.add(score);
  const auto [low, high] = sample.interval(8).value_or(std::pair(0, 0));
  CHECK(low == doctest::Approx(3.2125).epsilon(1e-4));
  CHECK(high == doctest::Approx(6.7875).epsilon(1e-4));
  CHECK_FALSE(sample.interval(1).has_value());
}

}  // namespace arena::test
