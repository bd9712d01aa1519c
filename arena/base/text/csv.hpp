#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/system/errors.hpp"

namespace arena::text {

// A row has more cells than any spreadsheet holds. The message gives the line, but not the file.
class RowTooWide : public InputError {
 public:
  using InputError::InputError;
};

// Comma, semicolon or tab: the one that Excel's first line "sep=;" names, or that makes the best table.
char guess_delimiter(std::string_view utf8);

// Reads a table row by row. A blank line is a row of one empty cell, and a first line such as "sep=;" is no
// row. A quote that is never properly closed is an ordinary character, so it cannot swallow later rows.
class CsvReader {
 public:
  using Span = std::pair<std::size_t, std::size_t>;

  CsvReader(std::string_view text, char delimiter);

  // Moves to the next row; false after the last.
  bool next();

  std::int64_t line() const { return line_; }                       // on which the row starts
  const std::vector<std::string>& cells() const { return cells_; }  // untrimmed, without their quotes
  const std::vector<Span>& spans() const { return spans_; }         // where each begins and ends in the text

 private:
  void read_row();
  bool read_quoted_cell(std::string& cell);
  std::size_t next_separator(std::size_t from) const;

  std::string_view text_;
  char delimiter_;
  std::size_t at_ = 0;
  std::int64_t line_ = 0;
  std::int64_t next_line_ = 1;
  std::vector<std::string> cells_;
  std::vector<Span> spans_;
};

}  // namespace arena::text
