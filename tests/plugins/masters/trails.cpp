// A student's good answer to the bundled rubric: it steps to where it reaches the most cells before any
// rival.
#include "trails.hpp"

#include <algorithm>

using namespace trails_game;

namespace {

Cell step(Cell cell, Move move) {
  if (move == Move::up || move == Move::down) return {cell.column, cell.row + (move == Move::up ? -1 : 1)};
  return {cell.column + (move == Move::left ? -1 : 1), cell.row};
}

constexpr std::array ways{Move::up, Move::down, Move::left, Move::right};

struct Board {
  std::vector<std::string> rows;

  bool is_free(Cell cell) const {
    const auto size = std::ssize(rows);
    return cell.column >= 0 && cell.column < size && cell.row >= 0 && cell.row < size &&
           rows[cell.row][cell.column] == '.';
  }
  int exits(Cell cell) const {
    return static_cast<int>(std::ranges::count_if(ways, [&](Move way) { return is_free(step(cell, way)); }));
  }
};

int worth(const Position& position, Cell goal) {
  const Board before{position.board};
  if (!before.is_free(goal)) return -9999;
  Board board = before;
  board.rows[goal.row][goal.column] = '#';
  std::vector<std::pair<Cell, bool>> reached;  // and whether by this bot
  int sum = 0;
  for (const std::optional<Cell>& head : position.heads) {
    if (!head || head == position.heads[position.seat]) continue;
    reached.emplace_back(*head, false);
    if (std::abs(head->column - goal.column) + std::abs(head->row - goal.row) == 1) sum -= 100;
  }
  reached.emplace_back(goal, true);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto [cell, is_own] = reached[next];
    if (is_own) sum += 1 + before.exits(cell);
    for (const Move way : ways) {
      if (const Cell onward = step(cell, way); board.is_free(onward)) {
        board.rows[onward.row][onward.column] = '#';
        reached.emplace_back(onward, is_own);
      }
    }
  }
  return sum - 2 * before.exits(goal);
}

struct Master : Player {
  Move move(const Position& position) override {
    const Cell head = position.heads[position.seat].value_or(Cell());
    return std::ranges::max(ways, {}, [&](Move way) { return worth(position, step(head, way)); });
  }
};

}  // namespace

ARENA_BOT(Master)
