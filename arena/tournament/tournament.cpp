#include "tournament/tournament.hpp"

#include "base/system/hashing.hpp"

namespace arena {

// Without random moves, the bots of a play-off might only repeat their games.
int Tournament::random_moves_of(Draw drawn) const {
  constexpr int in_a_play_off = 4;
  const bool is_play_off =
      format == knockout_format && drawn && std::ranges::count(further_draws, *drawn) > 0;
  return random_moves == 0 && is_play_off && game->is_of_turns() ? in_a_play_off : random_moves;
}

Setup Tournament::setup(std::int64_t game_index, Draw drawn) const {
  if (const int count = random_moves_of(drawn); count > 0) {
    // A game and its mirror image have the same moves, so each bot plays the position from both seats.
    Random chance(Digest()
                      .add("random moves")
                      .add(drawn.value_or(seed))
                      .add(static_cast<std::uint64_t>(game_index / 2))
                      .number());
    return game->after_random_moves(plain_setup(game_index, drawn), count, chance);
  }
  const std::int64_t chance = has_common_seeds ? std::min(game_index, mirror_of(game_index)) : game_index;
  return rules_of(drawn).with_chance(plain_setup(game_index, drawn), chance);
}

}  // namespace arena
