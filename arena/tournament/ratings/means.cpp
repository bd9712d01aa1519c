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

// Robbins's normal mixture: a bound that the sum of the leads stays within for ever. It has room to spare,
// as the variance is only estimated.
Better DifferenceTest::decision(bool has_variation) const {
  constexpr double prior_trials = 10;
  const double trials = leads_.count;
  const Better leader = leads_.sum > 0 ? Better::first : leads_.sum < 0 ? Better::second : Better::equal;
  const bool has_seen_rare_games = trials >= SequentialTest::fewest_games;
  if (!has_variation) return has_seen_rare_games ? leader : Better::undecided;
  if (trials < fewest_trials) return Better::undecided;

  const double spread =
      (trials + prior_trials) * (std::log(1 + trials / prior_trials) - 2 * std::log(0.7 * error_rate));
  // As if one more trial had gone the other way by the mean score, since a rare one may not have shown yet.
  const double variance = (leads_.deviations() + levels_.mean() * levels_.mean()) / (trials - 1);
  const double bound = std::sqrt(spread * variance);
  if (std::abs(leads_.sum) > bound) return leader;
  return has_seen_rare_games && std::abs(leads_.sum) + bound <= margin_ * levels_.sum ? Better::equal
                                                                                      : Better::undecided;
}

// As if one score more had been a rare one. The first few often seem steadier than they are.
double AverageTest::variance(double rare_deviation, double widening) const {
  constexpr double doubted_trials = 10;
  return (scores_.deviations() * widening * widening + rare_deviation * rare_deviation) /
         std::max(1.0, scores_.count - doubted_trials);
}

// A rare score can fall only to the worst, but may rise far. And a bot whose high scores have not yet come
// shows both too low a mean and too small a spread. So failing takes more proof than passing.
std::optional<bool> AverageTest::reaches() const {
  if (trials() < fewest_trials) return std::nullopt;
  if (trials() >= most_trials) return is_nearer_to_wanted();
  const double evidence = margin_ * scores_.count * lead();
  // A bot that is a margin short may owe that to faults, which add this much to the variance.
  const double fall = span_ + std::max(0.0, lead());
  const double of_faults = std::clamp(lead(), margin_ / 2, 1.5 * margin_) * fall;
  if (evidence / (variance(std::max(fall, 10 * margin_)) + of_faults) >= -std::log(0.8 * error_rate))
    return true;
  const double rise = std::clamp(5 * span_, 10 * margin_, 50 * margin_);
  const double widening = span_ / std::clamp(mean() - wanted_ + span_, span_ / 10, span_);
  if (evidence / variance(rise, widening) <= std::log(0.5 * error_rate)) return false;
  return std::nullopt;
}

std::pair<double, double> AverageTest::interval() const {
  Sample doubted = scores_;
  doubted.squares += span_ * span_ / 4;
  return doubted.interval(doubted.count).value_or(std::pair(mean() - span_, mean() + span_));
}

}  // namespace arena
