#pragma once

#include <arena/fields.hpp>
#include <string>
#include <vector>

namespace arena {

// A board: its rows from the top, with one character a cell, or with tabs between longer cells. '.' is an
// empty cell. Of two sides, 'X' is a mark of the one that began, and 'O' one of the other's.
using Grid = std::vector<std::string>;

// What a board's columns are called from the left, and its rows from the top. By default they count from 1.
struct Axes {
  std::vector<std::string> columns, rows;
  ARENA_FIELDS(columns, rows)
};

}  // namespace arena
