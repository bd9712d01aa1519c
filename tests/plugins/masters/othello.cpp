// A student's good answer to the bundled rubric: alpha-beta on bitboards, for 8 by 8.
#include "othello.hpp"

#include <algorithm>
#include <bit>

using namespace arena::othello;

namespace {

using Cells = std::uint64_t;
constexpr Cells corners = 0x8100000000000081;

Cells shifted(Cells cells, int way) {
  constexpr Cells not_left = ~0x0101010101010101ULL;
  constexpr Cells not_right = ~0x8080808080808080ULL;
  constexpr std::array steps{1, 9, 8, 7};
  constexpr std::array<Cells, 8> masks{not_left,  not_left,  ~0ULL, not_right,
                                       not_right, not_right, ~0ULL, not_left};
  return (way < 4 ? cells << steps[way] : cells >> steps[way - 4]) & masks[way];
}

struct Board {
  Cells own = 0, other = 0;

  Cells run_from(Cells start, int way) const {
    Cells run = 0;
    for (Cells next = shifted(start, way) & other; next != 0; next = shifted(next, way) & other) run |= next;
    return run;
  }
  Cells moves() const {
    Cells found = 0;
    for (int way = 0; way < 8; ++way) found |= shifted(run_from(own, way), way);
    return found & ~(own | other);
  }
  Board after(Cells move) const {
    Cells turned = 0;
    for (int way = 0; way < 8; ++way) {
      if (const Cells run = run_from(move, way); (shifted(run, way) & own) != 0) turned |= run;
    }
    return {other ^ turned, own | turned | move};
  }
  int worth() const {
    Cells risky = 0;
    for (int way = 0; way < 8; ++way) risky |= shifted(corners & ~(own | other), way);
    return std::popcount(moves()) + 20 * std::popcount(own & corners) - 4 * std::popcount(own & risky);
  }
};

int value(Board board, int depth, int alpha, int beta) {
  const Board passed = board.after(0);
  if (depth == 0) return board.worth() - passed.worth();
  Cells moves = board.moves();
  if (moves == 0 && passed.moves() == 0) return 200 * (std::popcount(board.own) - std::popcount(board.other));
  if (moves == 0) return -value(passed, depth, -beta, -alpha);
  for (; moves != 0 && alpha < beta; moves &= moves - 1)
    alpha = std::max(alpha, -value(board.after(moves & -moves), depth - 1, -beta, -alpha));
  return alpha;
}

struct Master : Player {
  Move move(const Position& position) override {
    Board board;
    for (int place = 0; place < 64; ++place) {
      if (const char cell = position.cells[place]; cell != '.')
        (cell == position.mark ? board.own : board.other) |= Cells{1} << place;
    }
    const int depth = position.discs('.') <= 8 ? 9 : 3;
    return std::ranges::min(position.moves(), {}, [&](Move move) {
      if (move == pass) return 0;
      return value(board.after(Cells{1} << position.place_of(move.column, move.row)), depth, -99'999, 99'999);
    });
  }
};

}  // namespace

ARENA_BOT(Master)
