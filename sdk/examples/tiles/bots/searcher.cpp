// Looks two moves ahead, and takes the mean over the cells where a 2 may appear between them: expectimax. It
// wants neighbours to differ little.
#include <algorithm>
#include <cstdlib>

#include "tiles.hpp"

using namespace arena::tiles;

class Searcher : public Player {
 public:
  Move move(const Position& position) override {
    return std::ranges::min(position.moves(), {}, [&](Move move) { return expected(position.after(move)); });
  }

 private:
  static double expected(const Position& board) {
    const std::vector<int> free = board.free_cells();
    double sum = 0;
    for (const int place : free) {
      const Position next = board.with_tile(place, 2);
      int least = 1'000'000;  // if no move is left
      for (const Move move : next.moves()) least = std::min(least, roughness(next.after(move)));
      sum += least;
    }
    return sum / static_cast<double>(free.size());
  }

  static int roughness(const Position& board) {
    int sum = 0;
    for (std::size_t place = 0; place < 16; ++place) {
      if (place % 4 < 3) sum += std::abs(board.cells[place] - board.cells[place + 1]);
      if (place < 12) sum += std::abs(board.cells[place] - board.cells[place + 4]);
    }
    return sum;
  }
};

ARENA_BOT(Searcher)
