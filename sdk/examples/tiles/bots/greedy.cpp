// Takes the move that scores most at once.
#include <algorithm>

#include "tiles.hpp"

using namespace arena::tiles;

class Greedy : public Player {
 public:
  Move move(const Position& position) override {
    return std::ranges::max(position.moves(), {}, [&](Move move) { return position.after(move).score; });
  }
};

ARENA_BOT(Greedy)
