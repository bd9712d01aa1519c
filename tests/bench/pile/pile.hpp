// A turn takes one or two stones. pile_in_python is the same game.
#pragma once

#include <arena/position.hpp>

namespace pile_game {

struct Position {
  static constexpr auto game = "pile";
  using Move = int;

  int stones = 0;
  ARENA_FIELDS(stones)

  std::vector<int> moves() const { return stones > 1 ? std::vector{1, 2} : std::vector<int>(stones, 1); }
  Position after(int move) const { return {stones - move}; }
  static arena::Outcome outcome() { return arena::Outcome::loss; }
};

using Player = arena::PlayerOf<Position>;

}  // namespace pile_game
