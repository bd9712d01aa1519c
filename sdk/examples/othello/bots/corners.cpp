// Takes corners and edges, and keeps away from the cells next to a corner. It does not look ahead.
#include <algorithm>

#include "othello.hpp"

using namespace arena::othello;

class Corners : public Player {
 public:
  Move move(const Position& position) override {
    const auto from_edge = [&](int line) { return std::min(line - 1, position.size - line); };
    const auto worth = [&](Move move) {
      const int across = from_edge(move.column);
      const int down = from_edge(move.row);
      if (across <= 1 && down <= 1) return across + down == 0 ? 9 : -2 - across - down;
      const int inward = std::min(across, down);
      return inward == 0 ? 2 : inward == 1 ? -1 : 0;
    };
    std::vector<Move> moves = position.moves();
    std::ranges::shuffle(moves, arena::rng());
    return std::ranges::max(moves, {}, worth);
  }
};

ARENA_BOT(Corners)
