#include "grading/platforms/grade_sheet.hpp"

#include "base/text/quantities.hpp"
#include "base/text/words.hpp"

namespace arena {

std::optional<std::size_t> GradeSheet::column_headed(std::initializer_list<std::string_view> headings) const {
  for (const std::string_view heading : headings) {
    for (std::size_t column = 0; column < header().cells.size(); ++column) {
      if (text::lower(header().cells[column]) == text::lower(heading)) return column;
    }
  }
  return std::nullopt;
}

std::optional<double> sheet_number(std::string cell) {
  const std::size_t mark = cell.find_last_of(".,");
  if (mark != std::string::npos) {
    std::string whole = cell.substr(0, mark);
    // "1,000" could be one or a thousand.
    if (cell.size() - mark == 4 && cell[mark] == ',' && whole.find('.') == std::string::npos)
      return std::nullopt;
    std::erase(whole, cell[mark] == '.' ? ',' : '.');
    cell = whole + "." + cell.substr(mark + 1);
  }
  std::erase(cell, ' ');
  return text::parse_number(cell);
}

}  // namespace arena
