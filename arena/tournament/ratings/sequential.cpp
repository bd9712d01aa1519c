#include "tournament/ratings/sequential.hpp"

#include <algorithm>
#include <cmath>

namespace arena {

void SequentialTest::add(double points) {
  sums_[games_++ % sums_.size()] += points;
  squares_ += points * points;
}

Better SequentialTest::decision(bool has_variation) const {
  constexpr double error_rate = 0.05;
  if (games_ < fewest_games || games_ < 2 * sums_.size()) return Better::undecided;

  const auto games = static_cast<double>(games_);
  const auto setups = static_cast<double>(sums_.size());
  double lead = -games / 2;
  double deviations = squares_;  // from the mean of each game's own setup
  for (const double sum : sums_) {
    lead += sum;
    deviations -= sum * sum * setups / games;
  }
  const Better leader = lead > 0 ? Better::first : lead < 0 ? Better::second : Better::equal;
  if (!has_variation) return leader;

  // A lead of the margin that comes from rare games has that much variance, though none may have shown yet.
  const double variance = std::max(deviations / (games - setups), margin_);
  // Of the leader's test; the other's ratio is lower.
  const double log_ratio = margin_ * (std::abs(lead) - games * margin_ / 2) / variance;
  if (log_ratio >= std::log(2 / error_rate)) return leader;
  return log_ratio <= std::log(error_rate) ? Better::equal : Better::undecided;
}

}  // namespace arena
