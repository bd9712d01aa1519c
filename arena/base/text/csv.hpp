#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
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

// Calls `row` with each row's exact cells and the line on which it starts. A blank line is a row of one
// empty cell, and a first line such as "sep=;" is no row. A quote that is never properly closed is an
// ordinary character, so it cannot swallow the rows after it.
void read_csv(std::string_view utf8, char delimiter,
              const std::function<void(const std::vector<std::string>& cells, std::int64_t line)>& row);

}  // namespace arena::text
