#pragma once

#include <string>
#include <vector>

namespace arena::text {

struct Column {
  std::string title;
  bool numeric = false;   // aligned to the right
  bool is_whole = false;  // never cut
};

// An aligned table for a terminal. Cells are made printable, and very long ones are cut.
std::string format_table(const std::vector<Column>& columns,
                         const std::vector<std::vector<std::string>>& rows, bool bold_titles = false);

}  // namespace arena::text
