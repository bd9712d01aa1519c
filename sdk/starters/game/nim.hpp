// The rules. This is Nim: a turn takes any number of stones from one heap, and whoever takes the last wins.
// Students get this header, and nothing else of the game.
#pragma once

#include <arena/position.hpp>

namespace nim_game {

struct Move {
  int heap = 0;  // from 1
  int stones = 0;
  ARENA_FIELDS(heap, stones)
};

// All there is to know at one moment of the game.
struct Position {
  static constexpr auto game = "nim";
  using Move = nim_game::Move;

  std::vector<int> heaps;
  ARENA_FIELDS(heaps)

  // The legal moves. The game is over when there are none.
  std::vector<Move> moves() const {
    std::vector<Move> legal;
    int heap = 0;
    for (const int size : heaps) {
      ++heap;
      for (int stones = 1; stones <= size; ++stones) legal.push_back({heap, stones});
    }
    return legal;
  }

  Position after(Move move) const {
    Position next = *this;
    next.heaps.at(move.heap - 1) -= move.stones;
    return next;
  }

  // For the side to move, when the game is over.
  static arena::Outcome outcome() { return arena::Outcome::loss; }

  // A sentence. Give an arena::Grid instead, and the report draws a board.
  std::string look() const {
    std::string sentence = "The heaps are";
    for (const int size : heaps) sentence += ' ' + std::to_string(size);
    return sentence + '.';
  }
};

using Player = arena::PlayerOf<Position>;

}  // namespace nim_game
