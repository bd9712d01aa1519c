#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The cells of a plan file, and the numbers in them.
namespace arena::castles {

using Cells = std::vector<std::string>;
using Columns = std::vector<std::size_t>;

struct Row {
  Cells cells;
  std::int64_t line = 0;
};

// Trimmed, and empty beyond the row's end.
std::string_view cell_at(const Cells& cells, std::size_t column);

// Up to the last cell that is not blank.
std::size_t used_width(const Cells& cells);

// "1,000" and "1.000" are one or a thousand. Only a plan's total can tell which.
enum class Mark { decimal, thousands };

// A number as a spreadsheet writes it: 10, 10.0, 10,0, 1E+02 or 1,000,000.
std::optional<double> number_in(std::string_view cell, Mark doubtful = Mark::decimal);

// "columns 2 to 11" or "columns 1, 3, 4", as a person counts them.
std::string describe_columns(const Columns& columns);

std::size_t count_numbers(const Cells& cells);
std::size_t count_filled(const Cells& cells);

}  // namespace arena::castles
