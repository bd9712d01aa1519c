// Takes the move after which neighbours differ least. It does not think of the new tile.
#include <algorithm>
#include <cstdlib>

#include "tiles.hpp"

using namespace arena::tiles;

class Tidy : public Player {
 public:
  Move move(const Position& position) override {
    return std::ranges::min(position.moves(), {}, [&](Move move) { return roughness(position.after(move)); });
  }

 private:
  static int roughness(const Position& board) {
    int sum = 0;
    for (std::size_t place = 0; place < 16; ++place) {
      if (place % 4 < 3) sum += std::abs(board.cells[place] - board.cells[place + 1]);
      if (place < 12) sum += std::abs(board.cells[place] - board.cells[place + 4]);
    }
    return sum;
  }
};

ARENA_BOT(Tidy)
