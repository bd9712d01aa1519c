#pragma once

#include <arena/castles.hpp>
#include <span>

#include "games/castles/plan_files/cells.hpp"
#include "games/castles/plan_files/named_columns.hpp"

namespace arena::castles {

// Where things are in a plan file.
struct Structure {
  std::size_t first_row = 0;  // the rows before it are titles and the header
  Columns castles;
  Columns name, author;           // several columns are joined, as given and family name are
  std::size_t after_castles = 0;  // the column
  std::size_t width = SIZE_MAX;   // in a wider row, numbers straight after the castles are castles too many
};

// Judges by the first rows that are not blank. A file that it cannot be sure of is an InputError.
Structure find_structure(std::span<const Row> rows, const castles::Battle& rules, const NamedColumns& named,
                         const std::string& file);

}  // namespace arena::castles
