#pragma once

#include <cstdint>
#include <vector>

namespace arena {

enum class Better { undecided, first, second, equal };

// Two sequential probability ratio tests of a share of 50%: against one higher by the margin, and one lower.
// docs/reference/ratings.md has the method and its error rates.
class SequentialTest {
 public:
  // Fewer could well miss something that happens in one game of 30.
  static constexpr std::size_t fewest_games = 120;

  SequentialTest(std::size_t setups, double margin) : margin_(margin), sums_(setups) {}

  // What the first bot took from the next game, from 0 to 1. The setups come in turn.
  void add(double points);

  // Only after a whole set of games. Unless some repeat has differed from the others, the score is exact.
  Better decision(bool has_variation) const;

 private:
  double margin_;
  std::vector<double> sums_;  // by setup
  double squares_ = 0;
  std::size_t games_ = 0;
};

}  // namespace arena
