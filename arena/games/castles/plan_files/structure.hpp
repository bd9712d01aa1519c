#pragma once

#include <arena/castles.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/config/value.hpp"

// The steps by which plan_file.cpp finds its way in a file.
namespace arena::castles {

// The cells, and the numbers in them.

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

// What the headings say about the columns.

enum class Heading { unknown, plan_name, name, author, given_name, family_name, aside };

// An aside is anything known to be neither a castle nor a name: an id, a time, a total, a comment.
Heading meaning_of(std::string_view heading);

// Headings that differ by a number: "Castle 1", "Castle 2", or "c1", "c2", or "1", "2".
struct Series {
  Columns columns;
  std::vector<std::int64_t> numbers;  // one for each column
  bool says_castle = false;

  // The columns in the order of their numbers, if those count up from 0 or 1 with no gap or repeat.
  std::optional<Columns> in_order() const;
};

// The series that most likely names the castles. It is empty if no heading has a number.
Series castle_series(const Cells& header);

// Which columns hold what: as the user names them, or else by a guess.

// Ends each message about a guess that failed.
constexpr const char* columns_advice =
    R"(say where the castles are with "columns" beside "plans", or with --columns, as in {from: 2, to: 11})";

// What the key `columns` says about a plan file. What it leaves out is guessed.
struct NamedColumns {
  NamedColumns() = default;
  explicit NamedColumns(const config::Value& columns);

  // The row that holds most of the headings that were named; null if there are none, or it has none.
  const Row* header_among(std::span<const Row> rows) const;

  // These check what was named against the header, which may be empty, and the rows' width.
  Columns castle_columns(const Cells& header, std::size_t width, std::size_t castle_count) const;
  static std::size_t column_of(const config::Value& column, const Cells& header, std::size_t width);

  std::optional<config::Value> castles, name, author;
};

// Whether most of the rows have a number there.
bool holds_numbers(std::span<const Row> rows, std::size_t column);

// The column of each castle, by the header (which may be empty) or else by which columns add up to the
// soldiers. A wrong number of castles or any doubt is an InputError that begins with `place`.
Columns find_castle_columns(const Cells& header, std::span<const Row> rows, const castles::Battle& rules,
                            const std::string& place);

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
