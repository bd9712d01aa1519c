#pragma once

#include "grading/field.hpp"

namespace arena {

// What a score_share test asks for, and how long it plays to find out.
struct ShareRule {
  enum class Length { fixed, until_it_can_tell, until_the_mark_is_steady };

  std::int64_t share = 0;  // in millionths
  std::int64_t margin = 0;
  Length length = Length::fixed;

  // For a bot that wins every game, and roughly for one that is near the share. Both have chance in their
  // games.
  std::int64_t fewest_games(const Field& field) const;
  std::int64_t games_for_a_close_call(const Field& field) const;
};

}  // namespace arena
