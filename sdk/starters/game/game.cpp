// What games start from. `arena test-game` on this folder looks for mistakes in the game.
#include <arena/game.hpp>

#include "nim.hpp"

struct Game {
  using Position = nim_game::Position;

  // Reads the `rules` of a config or rubric. Each opening is played twice, with either side moving first.
  static std::vector<Position> openings(arena::RuleReader& rules) {
    return {Position{rules.numbers("heaps", {3, 4, 5}, 1, 100)}};
  }
};

ARENA_GAME(Game)
