#include "tournament/tournament.hpp"

#include "base/system/hashing.hpp"

namespace arena {

Setup Tournament::setup(std::int64_t game_index, Draw drawn) const {
  if (random_moves > 0) {
    // A game and its mirror image have the same moves, so each bot plays the position from both seats.
    Random chance(Digest()
                      .add("random moves")
                      .add(drawn.value_or(seed))
                      .add(static_cast<std::uint64_t>(game_index / 2))
                      .number());
    return game->after_random_moves(plain_setup(game_index, drawn), random_moves, chance);
  }
  const std::int64_t chance = has_common_seeds ? std::min(game_index, mirror_of(game_index)) : game_index;
  return rules_of(drawn).with_chance(plain_setup(game_index, drawn), chance);
}

}  // namespace arena
