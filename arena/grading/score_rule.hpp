#pragma once

#include "grading/field.hpp"
#include "tournament/ratings/sequential.hpp"

namespace arena {

// What a score_share or an average_score test asks for, and how long it plays to find out.
struct ScoreRule {
  enum class Length { fixed, until_it_can_tell, until_the_mark_is_steady };

  RankBy measure = RankBy::wins;  // a share of the wins, or the mean of the points
  double wanted = 0, margin = 0;
  double from = 0;  // where proportional credit begins
  Length length = Length::fixed;

  int games_per_trial(const Field& field) const;
  std::unique_ptr<ThresholdTest> make_test(const Field& field) const;

  // For a bot that is far better than it must be, and roughly for one that is near that. Both have chance in
  // their games.
  std::int64_t fewest_games(const Field& field) const;
  std::int64_t games_for_a_close_call(const Field& field) const;
};

constexpr std::int64_t most_games_for_credit = 2000;

// Plays the bot's games, and judges them.
Finding judge_scores(const Field& field, const ScoreRule& rule, bool may_skip_repeats, TestRun& bot);

}  // namespace arena
