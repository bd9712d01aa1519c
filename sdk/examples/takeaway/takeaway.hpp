// Takeaway: two players take turns at a pile, under rules that may differ from game to game. The game ends
// when the side to move has no legal move.
#pragma once

#include <arena/position.hpp>

namespace arena::takeaway {

using Move = int;  // how many cakes to take

ARENA_ENUM(LastMove, loses, wins)

struct Position {
  static constexpr auto game = "takeaway";
  using Move = takeaway::Move;

  int cakes = 0;                         // how many are left
  int last = 0;                          // what the opponent just took, or 0 on the first move
  bool copying = false;                  // whether a turn may take `last`
  LastMove last_move = LastMove::loses;  // how the side that made the last move fares
  std::vector<int> takes;                // the amounts that a turn may take, smallest first
  ARENA_FIELDS(cakes, last, copying, last_move, takes)

  std::vector<Move> moves() const {
    std::vector<Move> legal;
    legal.reserve(takes.size());
    for (const int take : takes) {
      if (take <= cakes && (copying || take != last)) legal.push_back(take);
    }
    return legal;
  }

  Position after(Move take) const { return {cakes - take, take, copying, last_move, takes}; }

  // For the side to move, when it has no move.
  Outcome outcome() const { return last_move == LastMove::loses ? Outcome::win : Outcome::loss; }

  std::string look() const {
    return std::to_string(cakes) + (cakes == 1 ? " cake is left." : " cakes are left.");
  }
};

using Player = PlayerOf<Position>;

}  // namespace arena::takeaway
