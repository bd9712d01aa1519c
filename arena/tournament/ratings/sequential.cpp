#include "tournament/ratings/sequential.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace arena {
namespace {

// The mean distance between two normal draws is 1.128. The rest makes up for stopping when the games look
// steady.
constexpr double luck_per_deviation = 1.35;

// Kept off 0 and 1, where one game would be infinite evidence.
std::pair<double, double> rival_shares(double share, double margin) {
  constexpr double least = 1e-9;
  return {std::max(share - margin, least), std::min(share, 1 - least)};
}

}  // namespace

void SequentialTest::add(std::size_t setup, double points) {
  ++trials_;
  sums_.at(setup) += points;
  squares_ += points * points;
}

double SequentialTest::mean() const { return std::reduce(sums_.begin(), sums_.end()) / count(); }

// The sum of their squares, each from the mean of its own setup.
double SequentialTest::deviations() const {
  const double sets = count() / static_cast<double>(sums_.size());
  return squares_ - std::inner_product(sums_.begin(), sums_.end(), sums_.begin(), 0.0) / sets;
}

Better SequentialTest::decision(bool has_variation) const {
  if (trials_ < fewest_games || trials_ < 2 * sums_.size()) return Better::undecided;

  const double lead = std::reduce(sums_.begin(), sums_.end()) - count() / 2;
  const Better leader = lead > 0 ? Better::first : lead < 0 ? Better::second : Better::equal;
  if (!has_variation) return leader;

  // A lead of the margin that comes from rare games has that much variance, though none may have shown yet.
  const double variance = std::max(deviations() / static_cast<double>(trials_ - sums_.size()), margin_);
  // Of the leader's test; the other's ratio is lower.
  const double ratio = margin_ * (std::abs(lead) - count() * margin_ / 2) / variance;
  if (ratio >= std::log(2 / error_rate)) return leader;
  return ratio <= std::log(error_rate) ? Better::equal : Better::undecided;
}

// How many tosses of a coin would tell as much as the trials. Ties, unequal seats and trials of two games
// make it more than their number, but only as far as the results have shown that.
double SequentialTest::equivalent_tosses() const {
  constexpr double prior = 5;  // the deviations of 20 even tosses
  const double of_coins = static_cast<double>(trials_ - sums_.size()) * mean() * (1 - mean());
  return count() * (of_coins + prior) / (deviations() + prior);
}

double SequentialTest::log_ratio() const {
  const auto [lower, higher] = rival_shares(wanted_, margin_);
  return equivalent_tosses() *
         (mean() * std::log(higher / lower) + (1 - mean()) * std::log((1 - higher) / (1 - lower)));
}

std::optional<bool> SequentialTest::reaches() const {
  if (std::abs(log_ratio()) < -std::log(error_rate) && count() < most_trials(wanted_, margin_))
    return std::nullopt;
  return is_nearer_to_wanted();
}

// Wilson's.
std::pair<double, double> SequentialTest::interval() const {
  const double weight = 1.96 * 1.96 / equivalent_tosses();
  const double centre = (mean() + weight / 2) / (1 + weight);
  const double reach = std::sqrt(weight * (mean() * (1 - mean()) + weight / 4)) / (1 + weight);
  return {std::max(0.0, centre - reach), std::min(1.0, centre + reach)};
}

double ThresholdTest::luck_of_credit(double from, double full) const {
  if (trials() < fewest_trials_for_credit) return 1;
  const auto credit = [&](double value) { return std::clamp((value - from) / (full - from), 0.0, 1.0); };
  const auto [low, high] = interval();
  // A lucky start looks steady too soon where it reaches full points, so its way down counts double.
  const double down = (credit(mean()) - credit(low)) * (mean() >= full ? 2 : 1);
  return luck_per_deviation * std::max(credit(high) - credit(mean()), down) / 1.96;
}

double SequentialTest::trials_for_credit(double share) {
  const double hardest = std::min(share, 0.5);
  return hardest * (1 - hardest) * std::pow(luck_per_deviation / most_luck / share, 2);
}

double SequentialTest::fixed_trials(double share, double margin) {
  const auto [lower, higher] = rival_shares(share, margin);
  const double spread = std::sqrt(lower * (1 - lower)) + std::sqrt(higher * (1 - higher));
  return std::pow(1.645 * spread / (higher - lower), 2);
}

double SequentialTest::trials_for_a_winner(double share, double margin) {
  const auto [lower, higher] = rival_shares(share, margin);
  return std::ceil(-std::log(error_rate) / std::log(higher / lower));
}

}  // namespace arena
