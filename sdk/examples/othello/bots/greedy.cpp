// Turns as many discs as it can.
#include <algorithm>

#include "othello.hpp"

using namespace arena::othello;

class Greedy : public Player {
 public:
  Move move(const Position& position) override {
    std::vector<Move> moves = position.moves();
    std::ranges::shuffle(moves, arena::rng());
    return std::ranges::max(moves, {}, [&](Move move) { return position.after(move).discs(position.mark); });
  }
};

ARENA_BOT(Greedy)
