// Connect: two sides place a mark each in turn, and the first with enough in a line wins. A full board is a
// tie. With gravity, as in Connect Four, a mark drops to the lowest free cell of its column.
#pragma once

#include <arena/position.hpp>

namespace arena::connect {

// Columns count from 1 at the left, and rows from 1 at the bottom.
struct Move {
  int column = 0, row = 0;
  ARENA_FIELDS(column, row)
};

struct Position {
  static constexpr auto game = "connect";
  using Move = connect::Move;

  int columns = 0, rows = 0, in_a_row = 0;
  bool gravity = true;
  char mark = 'X';    // of the side to move: 'X' begins, and 'O' follows
  bool lost = false;  // the last move made a line
  std::string cells;  // row by row from the bottom; at() reads them
  ARENA_FIELDS(columns, rows, in_a_row, gravity, mark, lost, cells)
  ARENA_HELPERS(&Position::at, &Position::longest_line)

  // 'X', 'O', '.' for a free cell, or ' ' off the board.
  char at(int column, int row) const {
    return column < 1 || column > columns || row < 1 || row > rows ? ' ' : cells.at(place_of({column, row}));
  }

  // None once the game is over.
  std::vector<Move> moves() const {
    std::vector<Move> legal;
    legal.reserve(static_cast<std::size_t>(columns));
    for (int column = 1; column <= columns && !lost; ++column) {
      for (int row = 1; row <= rows; ++row) {
        if (at(column, row) != '.') continue;
        legal.push_back({column, row});
        if (gravity) break;
      }
    }
    return legal;
  }

  Position after(Move move) const {
    Position next = *this;
    next.cells.at(place_of(move)) = mark;
    next.mark = mark == 'X' ? 'O' : 'X';
    next.lost = longest_line(move, mark) >= in_a_row;
    return next;
  }

  // For the side to move, when it has no move.
  Outcome outcome() const { return lost ? Outcome::loss : Outcome::tie; }

  // How long a line would pass through the cell, if it held this mark.
  int longest_line(Move cell, char of) const {
    if (of == ' ') throw std::invalid_argument("a line is made of X, O or .");
    int longest = 0;
    for (const Move step : {Move{1, 0}, Move{0, 1}, Move{1, 1}, Move{1, -1}}) {
      int length = 1;
      for (const int way : {1, -1}) {
        for (int far = way; at(cell.column + far * step.column, cell.row + far * step.row) == of; far += way)
          ++length;
      }
      if (length > longest) longest = length;
    }
    return longest;
  }

  Grid look() const {
    Grid grid;
    for (int row = rows; row >= 1; --row)
      grid.push_back(cells.substr(place_of({1, row}), static_cast<std::size_t>(columns)));
    return grid;
  }

  Axes axes() const {
    Axes names;
    for (int row = rows; row >= 1; --row) names.rows.push_back(std::to_string(row));
    return names;
  }

  // As a person types it: "4", or without gravity "2 3".
  std::string text(Move move) const {
    return std::to_string(move.column) + (gravity ? "" : ' ' + std::to_string(move.row));
  }

  std::size_t place_of(Move cell) const {
    const int place = (cell.row - 1) * columns + cell.column - 1;
    return static_cast<std::size_t>(place);
  }
};

using Player = PlayerOf<Position>;

}  // namespace arena::connect
