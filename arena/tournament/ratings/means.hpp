// What can be told of a mean score, which has no upper bound. docs/reference/ratings.md has the methods and
// their error rates.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

#include "tournament/ratings/sequential.hpp"

namespace arena {

struct Sample {
  double count = 0, sum = 0, squares = 0;

  void add(double value) { *this += {1, value, value * value}; }
  Sample& operator+=(const Sample& more) {
    count += more.count, sum += more.sum, squares += more.squares;
    return *this;
  }

  double mean() const { return sum / count; }
  double deviations() const;  // the sum of their squares

  // For a sample of which only so many values are independent. Student's t gives where the true mean lies 95
  // times in 100, and the chance of a mean so far from 0 if the true one is 0.
  std::optional<std::pair<double, double>> interval(double independent) const;
  double p_value(double independent) const;
};

// Which of two bots scores more, from pairs of their scores under like conditions. It may be asked at any
// time.
class DifferenceTest {
 public:
  static constexpr std::size_t fewest_trials = 20;

  // They are equal if they differ by less than `margin` of the mean size of their scores.
  explicit DifferenceTest(double margin) : margin_(margin) {}

  void add(double first, double second) {
    leads_.add(first - second);
    levels_.add((std::abs(first) + std::abs(second)) / 2);
  }

  // Unless some repeat has differed from the others, the lead is exact.
  Better decision(bool has_variation) const;

 private:
  double margin_;
  Sample leads_, levels_;
};

// Tests a mean of `wanted` against one that is lower by the margin.
class AverageTest final : public ThresholdTest {
 public:
  static constexpr std::size_t fewest_trials = 30, most_trials = 20'000;

  // `span` is how far the scores that matter reach below `wanted`.
  AverageTest(double wanted, double margin, double span) : wanted_(wanted), margin_(margin), span_(span) {}

  void add(std::size_t /*setup*/, double score) override { scores_.add(score); }
  std::optional<bool> reaches() const override;
  bool is_nearer_to_wanted() const override { return lead() >= 0; }
  double mean() const override { return scores_.mean(); }
  std::pair<double, double> interval() const override;
  std::size_t trials() const override { return static_cast<std::size_t>(scores_.count); }

 private:
  double lead() const { return mean() - wanted_ + margin_ / 2; }
  double variance(double rare_deviation, double widening = 1) const;

  double wanted_, margin_, span_;
  Sample scores_;
};

}  // namespace arena
