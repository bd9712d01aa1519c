#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace arena {

constexpr double error_rate = 0.05;

enum class Better { undecided, first, second, equal };

// Whether a bot's mean reaches what is wanted of it, told as its trials come in. A trial is a game, or games
// that share their chance. All but add() are only for when each setup has had equally many trials.
class ThresholdTest {
 public:
  virtual ~ThresholdTest() = default;

  virtual void add(std::size_t setup, double value) = 0;
  virtual std::size_t trials() const = 0;
  virtual double mean() const = 0;
  virtual std::pair<double, double> interval() const = 0;  // where the true mean lies, 95 times in 100

  // Tests what is wanted against a mean that is lower by a margin. Nothing while it cannot tell.
  virtual std::optional<bool> reaches() const = 0;
  virtual bool is_nearer_to_wanted() const = 0;  // than to the lower one

  // For a mark that rises from 0 to 1 as the mean goes from `from` to `full`: how far another seed would move
  // it, on average.
  double luck_of_credit(double from, double full) const;
  static constexpr double most_luck = 0.05;
  static constexpr std::size_t fewest_trials_for_credit = 20;
};

// Sequential probability ratio tests of one bot's share of the points. docs/reference/ratings.md has the
// method and its error rates.
class SequentialTest final : public ThresholdTest {
 public:
  // Fewer could well miss something that happens in one game of 30.
  static constexpr std::size_t fewest_games = 120;

  SequentialTest(std::size_t setups, double margin, double wanted = 0.5)
      : margin_(margin), wanted_(wanted), sums_(setups) {}

  // What the bot took from the next trial, from 0 to 1. The setups come in turn.
  void add(double points) { add(trials_ % sums_.size(), points); }
  void add(std::size_t setup, double points) override;
  std::size_t trials() const override { return trials_; }
  double mean() const override;
  std::pair<double, double> interval() const override;
  std::optional<bool> reaches() const override;  // it can tell by most_trials()
  bool is_nearer_to_wanted() const override { return log_ratio() >= 0; }

  // Tests a share of 50% against one higher by the margin, and one lower. Unless some repeat has differed
  // from the others, the score is exact.
  Better decision(bool has_variation) const;

  static double trials_for_credit(double share);  // roughly, for the bot that needs most

  // What a test of fixed length needs for the error rates of reaches().
  static double fixed_trials(double share, double margin);
  static double most_trials(double share, double margin) { return 5 * fixed_trials(share, margin); }
  static double trials_for_a_winner(double share, double margin);  // that wins them all

 private:
  double count() const { return static_cast<double>(trials_); }
  double deviations() const;
  double equivalent_tosses() const;
  double log_ratio() const;

  double margin_, wanted_;
  std::vector<double> sums_;  // by setup
  double squares_ = 0;
  std::size_t trials_ = 0;
};

}  // namespace arena
