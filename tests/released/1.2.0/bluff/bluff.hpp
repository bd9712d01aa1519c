#pragma once

#include <arena/position.hpp>

namespace bluff_game {

ARENA_ENUM(Move, fold, raise)

struct Position {
  static constexpr auto game = "bluff";
  using Move = bluff_game::Move;

  int card = 0;  // from 1 to 10
  ARENA_FIELDS(card)

  std::vector<Move> moves() const { return {Move::fold, Move::raise}; }
};

using Player = arena::PlayerOf<Position>;

}  // namespace bluff_game
