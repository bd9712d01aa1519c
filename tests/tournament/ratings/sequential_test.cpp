#include "tournament/ratings/sequential.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <arena/random.hpp>
#include <array>
#include <cmath>

using namespace arena;

namespace {

constexpr double margin = 0.03;

struct Rates {
  std::array<double, 4> decisions{};
  double games = 0;

  double of(Better better) const { return decisions.at(static_cast<std::size_t>(better)); }
};

// `wins` has the first bot's chance in each setup; `ties` is the same in all. It looks as often as a match
// does.
Rates simulated_matches(const std::vector<double>& wins, double ties) {
  constexpr int matches = 2000;
  Random random(wins.size());
  Rates rates;
  for (int match = 0; match < matches; ++match) {
    SequentialTest test(wins.size(), margin);
    std::vector<double> first_set;
    bool has_variation = false;
    Better decision = Better::undecided;
    for (std::size_t games = 0; decision == Better::undecided && games < 50'000;) {
      for (const std::size_t end = games + 25; games < end || games % wins.size() != 0; ++games) {
        const double lot = static_cast<double>(random() >> 11) * 0x1p-53;
        const double points = lot < ties ? 0.5 : lot < ties + wins[games % wins.size()] ? 1 : 0;
        if (games < wins.size()) first_set.push_back(points);
        has_variation = has_variation || points != first_set[games % wins.size()];
        test.add(points);
        rates.games += 1.0 / matches;
      }
      decision = test.decision(has_variation);
    }
    rates.decisions.at(static_cast<std::size_t>(decision)) += 1.0 / matches;
  }
  return rates;
}

// What a test of fixed length needs for the same error rates, if it knows the variance.
double fixed_games(const std::vector<double>& wins, double ties) {
  double variance = 0;
  for (const double win : wins) variance += win + ties / 4 - std::pow(win + ties / 2, 2);
  return std::pow((1.96 + 1.645) / margin, 2) * variance / static_cast<double>(wins.size());
}

std::vector<double> seats(double favoured, double other) {
  std::vector<double> wins;
  for (int pile = 0; pile < 40; ++pile) wins.insert(wins.end(), {favoured, other});
  return wins;
}

}  // namespace

// docs/reference/ratings.md has these figures.
TEST_CASE("the sequential test keeps its error rates, in fewer games than a fixed one") {
  struct Kind {
    const char* name;
    std::vector<double> equal, better;
    double ties;
  };
  for (const Kind& kind : {Kind{"one setup", {0.5}, {0.53}, 0}, Kind{"80% ties", {0.1}, {0.13}, 0.8},
                           Kind{"seats of 85% and 15%", seats(0.85, 0.15), seats(0.88, 0.18), 0}}) {
    INFO(kind.name);
    const Rates equal = simulated_matches(kind.equal, kind.ties);
    const Rates better = simulated_matches(kind.better, kind.ties);
    const double fixed = fixed_games(kind.equal, kind.ties);
    fmt::print(
        "{}: equal bots differ {:.1f}% in {:.0f} games; the better is missed {:.1f}% in {:.0f}; fixed "
        "{:.0f}\n",
        kind.name, 100 * (1 - equal.of(Better::equal)), equal.games, 100 * (1 - better.of(Better::first)),
        better.games, fixed);
    CHECK(equal.of(Better::equal) >= 0.95);
    CHECK(better.of(Better::first) >= 0.95);
    CHECK(std::max(equal.games, better.games) < 0.85 * fixed);
  }
}

TEST_CASE("a lead that comes only from rare games is seldom taken for no variation") {
  CHECK(simulated_matches({1, 0.06}, 0).of(Better::first) >= 0.95);
  CHECK(simulated_matches({0.4}, 0).of(Better::second) > 0.999);
}

TEST_CASE("games that never vary are decided by their score, after two sets") {
  for (const auto& [won, decision] :
       {std::pair{41, Better::first}, {40, Better::equal}, {39, Better::second}}) {
    SequentialTest test(80, margin);
    for (int game = 0; game < 160; ++game) {
      if (game == 80) CHECK(test.decision(false) == Better::undecided);
      test.add(game % 80 < won ? 1 : 0);
    }
    CHECK(test.decision(false) == decision);
  }
}
