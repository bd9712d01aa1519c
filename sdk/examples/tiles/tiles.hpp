// Tiles, the puzzle known as 2048. A move slides all tiles one way. Equal neighbours merge, and the merged
// value is added to the score. Then a new tile appears on a free cell: a 2 nine times in ten, or else a 4.
#pragma once

#include <arena/position.hpp>

namespace arena::tiles {

ARENA_ENUM(Move, up, down, left, right)

struct Position {
  static constexpr auto game = "tiles";
  using Move = tiles::Move;

  std::array<int, 16> cells{};  // row by row from the top left: 2, 4, 8 and so on, or 0 if free
  int score = 0;
  ARENA_FIELDS(cells, score)
  ARENA_HELPERS(&Position::free_cells, &Position::with_tile)

  // Those that change the board. The game ends when there are none.
  std::vector<Move> moves() const {
    std::vector<Move> legal;
    legal.reserve(4);
    for (const Move move : {Move::up, Move::down, Move::left, Move::right}) {
      if (after(move).cells != cells) legal.push_back(move);
    }
    return legal;
  }

  // The board after the slide, before the new tile appears.
  Position after(Move move) const {
    const std::size_t along = move == Move::up || move == Move::down ? 4 : 1;
    const bool is_backward = move == Move::down || move == Move::right;
    Position next{{}, score};
    for (std::size_t line = 0; line < 4; ++line) {
      const auto place = [&](std::size_t from_wall) {
        return line * (5 - along) + along * (is_backward ? 3 - from_wall : from_wall);
      };
      std::size_t filled = 0;
      int unmerged = 0;  // the last tile that was moved, if it can still merge
      for (std::size_t from_wall = 0; from_wall < 4; ++from_wall) {
        const int tile = cells[place(from_wall)];
        if (tile == 0) continue;
        if (tile == unmerged) {
          next.cells[place(filled - 1)] = 2 * tile;
          next.score += 2 * tile;
          unmerged = 0;
        } else {
          next.cells[place(filled++)] = unmerged = tile;
        }
      }
    }
    return next;
  }

  // Places in `cells`. The new tile is as likely to appear on each.
  std::vector<int> free_cells() const {
    std::vector<int> places;
    places.reserve(cells.size());
    for (std::size_t place = 0; place < cells.size(); ++place) {
      if (cells[place] == 0) places.push_back(static_cast<int>(place));
    }
    return places;
  }

  Position with_tile(int place, int tile) const {
    Position next = *this;
    next.cells.at(static_cast<std::size_t>(place)) = tile;
    return next;
  }

  Grid look() const {
    Grid grid(4);
    for (std::size_t place = 0; place < cells.size(); ++place) {
      if (place % 4 > 0) grid[place / 4] += '\t';
      grid[place / 4] += cells[place] == 0 ? "." : std::to_string(cells[place]);
    }
    return grid;
  }
};

using Player = PlayerOf<Position>;

}  // namespace arena::tiles
