#include "base/text/aligned_table.hpp"

#include <algorithm>
#include <cstdint>

#include "base/text/escape.hpp"
#include "base/text/format.hpp"
#include "base/text/unicode.hpp"

namespace arena::text {

std::string format_table(const std::vector<Column>& columns,
                         const std::vector<std::vector<std::string>>& rows, bool bold_titles) {
  constexpr std::size_t widest_cell = 72;
  std::vector<std::vector<std::string>> cells(1);
  for (const Column& column : columns) cells[0].push_back(column.title);
  cells.insert(cells.end(), rows.begin(), rows.end());

  std::vector<std::size_t> widths(columns.size());
  for (auto& row : cells) {
    row.resize(columns.size());
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = shortened(printable(row[i]), columns[i].is_whole ? SIZE_MAX : widest_cell);
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }

  std::string table;
  for (const auto& row : cells) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      line += (columns[i].numeric ? padding + row[i] : row[i] + padding) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    table += styled(line, Style::bold, bold_titles && table.empty()) + '\n';
  }
  return table;
}

}  // namespace arena::text
