#include "tournament/ratings/means.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace arena {
namespace {

double standard_error(const Sample& sample, double independent) {
  return std::sqrt(sample.deviations() / sample.count / (independent - 1));
}

}  // namespace

double Sample::deviations() const { return std::max(0.0, squares - sum * mean()); }

std::optional<std::pair<double, double>> Sample::interval(double independent) const {
  if (independent < 2) return std::nullopt;
  const double reach = quantile(boost::math::students_t(independent - 1), 1 - error_rate / 2) *
                       standard_error(*this, independent);
  return std::pair(mean() - reach, mean() + reach);
}

double Sample::p_value(double independent) const {
  if (independent < 2 || sum == 0) return 1;
  const double t = std::min(std::abs(mean()) / standard_error(*this, independent), 1e100);
  // A few leads that happen to be alike prove no more than their signs do.
  return std::max(2 * cdf(complement(boost::math::students_t(independent - 1), t)),
                  std::pow(2, 1 - independent));
}

// Robbins's normal mixture: a bound that the sum of the leads stays within for ever, 19 times in 20.
Better DifferenceTest::decision(bool has_variation) const {
  constexpr double prior_trials = 10;
  const double trials = leads_.count;
  const Better leader = leads_.sum > 0 ? Better::first : leads_.sum < 0 ? Better::second : Better::equal;
  const bool has_seen_rare_games = trials >= SequentialTest::fewest_games;
  if (!has_variation) return has_seen_rare_games ? leader : Better::undecided;
  if (trials < fewest_trials) return Better::undecided;

  const double spread =
      (trials + prior_trials) * (std::log(1 + trials / prior_trials) - 2 * std::log(error_rate));
  // As if one more trial had gone the other way by the mean score, since a rare one may not have shown yet.
  const double variance = (leads_.deviations() + levels_.mean() * levels_.mean()) / (trials - 1);
  const double bound = std::sqrt(spread * variance);
  if (std::abs(leads_.sum) > bound) return leader;
  return has_seen_rare_games && std::abs(leads_.sum) + bound <= margin_ * std::abs(levels_.sum)
             ? Better::equal
             : Better::undecided;
}

// Scores are often skewed, so that the first few seem steadier than they are.
double AverageTest::variance() const {
  constexpr double doubted_trials = 10;
  return (scores_.deviations() + reach_ * reach_) / std::max(1.0, scores_.count - doubted_trials);
}

double AverageTest::log_ratio() const {
  return margin_ * scores_.count * (mean() - wanted_ + margin_ / 2) / variance();
}

std::optional<bool> AverageTest::reaches() const {
  const bool is_clear = trials() >= fewest_trials && std::abs(log_ratio()) >= -std::log(0.8 * error_rate);
  return is_clear || trials() >= most_trials ? std::optional(is_nearer_to_wanted()) : std::nullopt;
}

std::pair<double, double> AverageTest::interval() const {
  const double reach = 1.96 * std::sqrt(variance() / scores_.count);
  return {mean() - reach, mean() + reach};
}

}  // namespace arena
