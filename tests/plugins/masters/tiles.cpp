// A student's good answer to the bundled rubric: expectimax, which looks further when the board is crowded.
#include "tiles.hpp"

#include <algorithm>
#include <cstdlib>

using namespace arena::tiles;

namespace {

// Each row and column should rise or fall steadily, with large tiles at its ends, and there should be room.
double disorder(const Position& board) {
  int sum = 0;
  for (const std::size_t along : {1, 4}) {
    for (std::size_t line = 0; line < 4; ++line) {
      int rises = 0;
      int falls = 0;
      for (std::size_t place = line * (5 - along), step = 0; step < 3; ++step, place += along) {
        const int change = board.cells[place + along] - board.cells[place];
        (change > 0 ? rises : falls) += std::abs(change);
      }
      sum += 8 * std::min(rises, falls) + rises + falls;
    }
  }
  return sum - 40.0 * static_cast<double>(std::ranges::count(board.cells, 0));
}

double expected(const Position& board, int depth) {
  if (depth == 0) return disorder(board);
  const std::vector<int> free = board.free_cells();
  double sum = 0;
  for (const int place : free) {
    const Position next = board.with_tile(place, 2);
    double least = 1e5;
    for (const Move move : {Move::up, Move::down, Move::left, Move::right}) {
      if (const Position slid = next.after(move); slid.cells != next.cells)
        least = std::min(least, expected(slid, depth - 1));
    }
    sum += least;
  }
  return sum / static_cast<double>(free.size());
}

struct Master : Player {
  Move move(const Position& position) override {
    const int depth = position.free_cells().size() < 4 ? 2 : 1;
    return std::ranges::min(position.moves(), {},
                            [&](Move move) { return expected(position.after(move), depth); });
  }
};

}  // namespace

ARENA_BOT(Master)
