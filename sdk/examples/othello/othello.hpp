// Othello: a move places a disc so that it encloses a straight run of the opponent's, and turns every such
// run. A side with no such move must pass. When neither has one, more discs win.
#pragma once

#include <arena/position.hpp>

namespace arena::othello {

// Columns count from 1 at the left, and rows from 1 at the top. So {4, 3} is the cell that players call d3.
struct Move {
  int column = 0, row = 0;
  ARENA_FIELDS(column, row)
  bool operator==(const Move&) const = default;
};

inline constexpr Move pass{0, 0};

struct Position {
  static constexpr auto game = "othello";
  using Move = othello::Move;

  int size = 0;
  char mark = 'X';    // of the side to move: 'X' begins, and 'O' follows
  std::string cells;  // row by row from the top; at() reads them
  ARENA_FIELDS(size, mark, cells)
  ARENA_HELPERS(&Position::at, &Position::discs, &Position::mobility, &Position::rival)

  char rival() const { return mark == 'X' ? 'O' : 'X'; }

  // 'X', 'O', '.' for a free cell, or ' ' off the board.
  char at(int column, int row) const {
    return column < 1 || column > size || row < 1 || row > size ? ' ' : cells.at(place_of(column, row));
  }

  int discs(char of) const {
    int count = 0;
    for (const char cell : cells) count += cell == of ? 1 : 0;
    return count;
  }

  // On how many cells that side could place a disc.
  int mobility(char of) const { return static_cast<int>(placements(of).size()); }

  // Only `pass` if no disc can be placed, and none once the game is over.
  std::vector<Move> moves() const {
    std::vector<Move> legal = placements(mark);
    if (legal.empty() && mobility(rival()) > 0) legal.push_back(pass);
    return legal;
  }

  Position after(Move move) const {
    Position next = *this;
    next.mark = rival();
    if (move == pass) return next;
    next.cells.at(place_of(move.column, move.row)) = mark;
    for (const Move step : steps) {
      for (int far = enclosed(move, step, mark); far > 0; --far)
        next.cells.at(place_of(move.column + far * step.column, move.row + far * step.row)) = mark;
    }
    return next;
  }

  // For the side to move, when the game is over.
  Outcome outcome() const {
    const int lead = discs(mark) - discs(rival());
    return lead > 0 ? Outcome::win : lead < 0 ? Outcome::loss : Outcome::tie;
  }

  Grid look() const {
    Grid grid;
    for (int row = 1; row <= size; ++row)
      grid.push_back(cells.substr(place_of(1, row), static_cast<std::size_t>(size)));
    return grid;
  }

  static Axes axes() { return {{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"}, {}}; }

  // As a person types it: "d3", or "pass".
  static std::string text(Move move) {
    return move == pass ? "pass" : static_cast<char>('a' + move.column - 1) + std::to_string(move.row);
  }

  std::size_t place_of(int column, int row) const {
    const int place = (row - 1) * size + column - 1;
    return static_cast<std::size_t>(place);
  }

 private:
  static constexpr std::array<Move, 8> steps{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

  // How many discs a new one on this cell would turn in one direction.
  int enclosed(Move cell, Move step, char of) const {
    for (int far = 1;; ++far) {
      const char met = at(cell.column + far * step.column, cell.row + far * step.row);
      if (met == of) return far - 1;
      if (met == '.' || met == ' ') return 0;
    }
  }

  std::vector<Move> placements(char of) const {
    std::vector<Move> found;
    found.reserve(16);
    for (int row = 1; row <= size; ++row) {
      for (int column = 1; column <= size; ++column) {
        if (at(column, row) != '.') continue;
        for (const Move step : steps) {
          if (enclosed({column, row}, step, of) == 0) continue;
          found.push_back({column, row});
          break;
        }
      }
    }
    return found;
  }
};

using Player = PlayerOf<Position>;

}  // namespace arena::othello
