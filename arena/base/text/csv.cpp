#include "base/text/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <map>
#include <memory>
#include <new>
#include <optional>

#include "base/system/interrupt.hpp"
#include "base/text/words.hpp"

namespace arena::text {
namespace {

// Most likely first, when they fit equally well: commas are the commonest in free text.
constexpr std::string_view csv_delimiters = "\t;,";

constexpr std::size_t column_limit = 65'536;

std::optional<char> declared_delimiter(std::string_view utf8) {
  if (utf8.starts_with('"')) utf8.remove_prefix(1);
  if (utf8.size() < 5 || lower(utf8.substr(0, 4)) != "sep=") return std::nullopt;
  if (csv_delimiters.find(utf8[4]) == std::string_view::npos) return std::nullopt;
  return utf8[4];
}

std::size_t next_separator(std::string_view text, std::size_t from, char delimiter) {
  while (from < text.size() && text[from] != delimiter && text[from] != '\n' && text[from] != '\r') ++from;
  return from;
}

// Reads the quoted cell that begins the text, and gives its length there. Nothing if it is not well formed.
std::optional<std::size_t> read_quoted_cell(std::string_view text, char delimiter, std::string& cell) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_blk_size(&parser, 1024);

  std::optional<std::string_view> found;
  const auto keep = [](void* bytes, std::size_t size, void* kept) {
    static_cast<decltype(found)*>(kept)->emplace(static_cast<const char*>(bytes), size);
  };
  // The parser gets one piece at a time, because it cannot say where a cell ended.
  for (std::size_t start = 0; start <= text.size() && csv_error(&parser) == CSV_SUCCESS;) {
    const std::size_t end = next_separator(text, start, delimiter);
    const std::string_view piece = text.substr(start, end + 1 - start);
    csv_parse(&parser, piece.data(), piece.size(), keep, nullptr, &found);
    if (end == text.size() && csv_error(&parser) == CSV_SUCCESS) csv_fini(&parser, keep, nullptr, &found);
    if (found) {
      cell = *found;
      return end;
    }
    start = end + 1;
  }
  if (csv_error(&parser) == CSV_ENOMEM) throw std::bad_alloc();
  return std::nullopt;
}

std::int64_t count_line_breaks(std::string_view text) {
  std::int64_t breaks = 0;
  char before = 0;
  for (const char letter : text) {
    breaks += letter == '\r' || (letter == '\n' && before != '\r') ? 1 : 0;
    before = letter;
  }
  return breaks;
}

// Moves the first row of `text` into `cells`, and gives the number of lines that it filled.
std::int64_t take_row(std::string_view& text, char delimiter, std::vector<std::string>& cells) {
  std::int64_t lines_taken = 1;
  for (cells.clear();; text.remove_prefix(1)) {
    std::string& cell = cells.emplace_back();
    const std::size_t first = text.find_first_not_of(' ');
    const bool quoted = first != std::string_view::npos && text[first] == '"';
    if (const auto size = quoted ? read_quoted_cell(text, delimiter, cell) : std::nullopt) {
      lines_taken += count_line_breaks(cell);
      text.remove_prefix(*size);
    } else {
      for (const char letter : text.substr(0, next_separator(text, 0, delimiter))) cell += letter;
      text.remove_prefix(cell.size());
    }
    if (!text.starts_with(delimiter) || cells.size() > column_limit) break;
  }
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return lines_taken;
}

// The right delimiter gives rows of one width, sets numbers apart, and cuts no quoted text in two.
std::int64_t table_likeness(std::string_view sample, char delimiter) {
  const auto is_number = [](std::string_view cell) {
    cell = trim(cell);
    return !cell.empty() && cell.find_first_not_of("0123456789+-.,") == std::string_view::npos &&
           std::count(cell.begin(), cell.end(), ',') <= 1;
  };
  const auto is_cut = [](const std::string& cell) { return std::count(cell.begin(), cell.end(), '"') % 2; };
  std::map<std::size_t, std::int64_t> points_by_width;
  read_csv(sample, delimiter, [&](const std::vector<std::string>& cells, std::int64_t /*line*/) {
    if (cells.size() < 2) return;
    const auto numbers = std::min<std::int64_t>(4, std::count_if(cells.begin(), cells.end(), is_number));
    points_by_width[cells.size()] +=
        (1 + numbers) * (std::any_of(cells.begin(), cells.end(), is_cut) ? 1 : 3);
  });
  std::int64_t all = 0;
  std::int64_t commonest = 0;
  for (const auto& [width, points] : points_by_width) {
    all += points;
    commonest = std::max(commonest, points);
  }
  return all + commonest;
}

}  // namespace

char guess_delimiter(std::string_view utf8) {
  if (const auto declared = declared_delimiter(utf8)) return *declared;
  utf8.remove_prefix(std::min(utf8.find_first_not_of("\r\n"), utf8.size()));
  char best = ',';
  std::int64_t best_likeness = 0;
  for (const char delimiter : csv_delimiters) {
    const std::int64_t likeness = table_likeness(utf8.substr(0, column_limit - 1), delimiter);
    if (likeness > best_likeness) {
      best = delimiter;
      best_likeness = likeness;
    }
  }
  return best;
}

void read_csv(std::string_view utf8, char delimiter,
              const std::function<void(const std::vector<std::string>& cells, std::int64_t line)>& row) {
  std::vector<std::string> cells;
  std::int64_t line = 1;
  if (declared_delimiter(utf8)) line += take_row(utf8, delimiter, cells);
  while (!utf8.empty()) {
    check_interrupt();
    const std::int64_t lines_taken = take_row(utf8, delimiter, cells);
    if (cells.size() > column_limit) {
      throw RowTooWide("line " + std::to_string(line) + " has more than " + counted(column_limit, "column"));
    }
    row(cells, line);
    line += lines_taken;
  }
}

}  // namespace arena::text
