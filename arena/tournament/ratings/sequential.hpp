#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace arena {

enum class Better { undecided, first, second, equal };

// Sequential probability ratio tests of one bot's share of the points. docs/reference/ratings.md has the
// method and its error rates.
class SequentialTest {
 public:
  // Fewer could well miss something that happens in one game of 30.
  static constexpr std::size_t fewest_games = 120;

  SequentialTest(std::size_t setups, double margin) : margin_(margin), sums_(setups) {}

  // What the bot took from the next trial, from 0 to 1. A trial is a game, or games that share their chance.
  // The setups come in turn.
  void add(double points) { add(trials_ % sums_.size(), points); }
  void add(std::size_t setup, double points);

  // The rest are only for when each setup has had equally many trials.

  // Tests a share of 50% against one higher by the margin, and one lower. Unless some repeat has differed
  // from the others, the score is exact.
  Better decision(bool has_variation) const;

  // Tests this share against one lower by the margin. Nothing while it cannot tell, which ends by
  // most_trials().
  std::optional<bool> reaches(double share) const;
  bool is_nearer_to(double share) const { return log_ratio(share) >= 0; }  // than to the lower one

  double mean() const;
  // Where the true share lies, 95 times in 100.
  std::pair<double, double> interval() const;

  // For a mark that is the bot's share divided by this one, up to 1: how far another seed would move it, on
  // average.
  double luck_of_credit(double share) const;
  static constexpr double most_luck = 0.05;
  static constexpr std::size_t fewest_trials_for_credit = 20;
  static double trials_for_credit(double share);  // roughly, for the bot that needs most

  // What a test of fixed length needs for the error rates of reaches().
  static double fixed_trials(double share, double margin);
  static double most_trials(double share, double margin) { return 5 * fixed_trials(share, margin); }
  static double trials_for_a_winner(double share, double margin);  // that wins them all

 private:
  double trials() const { return static_cast<double>(trials_); }
  double deviations() const;
  double equivalent_tosses() const;
  double log_ratio(double share) const;

  double margin_;
  std::vector<double> sums_;  // by setup
  double squares_ = 0;
  std::size_t trials_ = 0;
};

}  // namespace arena
