#include <algorithm>

#include "base/text/quantities.hpp"
#include "base/text/words.hpp"
#include "games/castles/plan_files/structure.hpp"

namespace arena::castles {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// "1,234,567.0" as "1234567.0", whichever mark sets the thousands apart.
std::optional<std::string> without_thousands_marks(std::string_view number) {
  const std::size_t lead = number.find_first_not_of(decimal_digits);
  if (lead == 0 || lead > 3 || number[0] == '0') return std::nullopt;
  std::string plain(number.substr(0, lead));
  number.remove_prefix(lead);
  for (const std::string_view mark : {",", ".", " ", "'", "\u2019", "\u00A0", "\u202F"}) {
    if (!number.starts_with(mark)) continue;
    while (number.starts_with(mark)) {
      number.remove_prefix(mark.size());
      if (std::min(number.find_first_not_of(decimal_digits), number.size()) != 3) return std::nullopt;
      plain += number.substr(0, 3);
      number.remove_prefix(3);
    }
    return plain.append(number);
  }
  return std::nullopt;
}

std::optional<double> with_either_point(std::string number) {
  std::replace(number.begin(), number.end(), ',', '.');
  return text::parse_number(number);
}

}  // namespace

std::string_view cell_at(const Cells& cells, std::size_t column) {
  return column < cells.size() ? text::trim(cells[column]) : "";
}

std::size_t used_width(const Cells& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cell_at(cells, width - 1).empty()) --width;
  return width;
}

std::optional<double> number_in(std::string_view cell, Mark doubtful) {
  if (const auto whole = text::parse_integer(cell)) return static_cast<double>(*whole);
  if (cell.empty() || cell.size() > 100) return std::nullopt;
  const auto decimal = with_either_point(std::string(cell));
  if (decimal && doubtful == Mark::decimal) return decimal;
  const auto plain = without_thousands_marks(cell);
  return plain ? with_either_point(*plain) : decimal;
}

std::string describe_columns(const Columns& columns) {
  std::vector<int> numbers;
  for (const std::size_t column : columns) numbers.push_back(static_cast<int>(column) + 1);
  const bool is_range =
      std::ranges::adjacent_find(numbers, [](int a, int b) { return b != a + 1; }) == numbers.end();
  if (is_range && numbers.size() > 2)
    return "columns " + text::joined(std::vector{numbers.front(), numbers.back()}, " to ");
  return (numbers.size() == 1 ? "column " : "columns ") + text::joined(numbers);
}

std::size_t count_numbers(const Cells& cells) {
  return std::count_if(cells.begin(), cells.end(),
                       [](const std::string& cell) { return number_in(text::trim(cell)).has_value(); });
}

std::size_t count_filled(const Cells& cells) {
  return std::count_if(cells.begin(), cells.end(),
                       [](const std::string& cell) { return !text::trim(cell).empty(); });
}

}  // namespace arena::castles
