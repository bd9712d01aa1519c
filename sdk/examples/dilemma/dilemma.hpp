// The iterated prisoner's dilemma. In each round both sides choose at once, and get points for what they
// chose. Bots are ranked by their points, not by beating each other. A bot is not told how many rounds there
// are.
#pragma once

#include <arena/position.hpp>

namespace arena::dilemma {

ARENA_ENUM(Move, cooperate, defect)

// 3 each for cooperating and 1 each for defecting, but 5 for defecting alone, and 0 for the other.
constexpr int points(Move mine, Move theirs) {
  if (mine == theirs) return mine == Move::cooperate ? 3 : 1;
  return mine == Move::defect ? 5 : 0;
}

// What was played. With noise, that is not always what was chosen.
struct Round {
  Move mine = Move::cooperate, theirs = Move::cooperate;
  ARENA_FIELDS(mine, theirs)
};

// All that one side knows.
struct Position {
  static constexpr auto game = "dilemma";
  using Move = dilemma::Move;

  int noise = 0;               // the chance, in percent, that a choice is turned into its opposite
  std::vector<Round> history;  // the earlier rounds of this game
  ARENA_FIELDS(noise, history)
  ARENA_HELPERS(&points)

  static std::vector<Move> moves() { return {Move::cooperate, Move::defect}; }
};

using Player = PlayerOf<Position>;

}  // namespace arena::dilemma
