#include "base/text/csv.hpp"

#include <algorithm>
#include <map>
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

// The right delimiter gives rows of one width, sets numbers apart, and cuts no quoted text in two.
std::int64_t table_likeness(std::string_view sample, char delimiter) {
  const auto is_number = [](std::string_view cell) {
    cell = trim(cell);
    return !cell.empty() && cell.find_first_not_of("0123456789+-.,") == std::string_view::npos &&
           std::count(cell.begin(), cell.end(), ',') <= 1;
  };
  const auto is_cut = [](const std::string& cell) { return std::count(cell.begin(), cell.end(), '"') % 2; };
  std::map<std::size_t, std::int64_t> points_by_width;
  for (CsvReader row(sample, delimiter); row.next();) {
    const std::vector<std::string>& cells = row.cells();
    if (cells.size() < 2) continue;
    const auto numbers = std::min<std::int64_t>(4, std::count_if(cells.begin(), cells.end(), is_number));
    points_by_width[cells.size()] +=
        (1 + numbers) * (std::any_of(cells.begin(), cells.end(), is_cut) ? 1 : 3);
  }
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

CsvReader::CsvReader(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {
  if (declared_delimiter(text)) read_row();
}

bool CsvReader::next() {
  if (at_ >= text_.size()) return false;
  check_interrupt();
  read_row();
  if (cells_.size() > column_limit) {
    throw RowTooWide("line " + std::to_string(line_) + " has more than " + counted(column_limit, "column"));
  }
  return true;
}

void CsvReader::read_row() {
  line_ = next_line_++;
  cells_.clear();
  spans_.clear();
  for (bool more = true; more; ++at_) {
    const std::size_t start = at_;
    std::string& cell = cells_.emplace_back();
    if (!read_quoted_cell(cell)) {
      at_ = next_separator(start);
      for (const char letter : text_.substr(start, at_ - start)) cell += letter;
    }
    spans_.emplace_back(start, at_);
    more = at_ < text_.size() && text_[at_] == delimiter_ && cells_.size() <= column_limit;
  }
  if (text_.substr(at_ - 1).starts_with("\r\n")) ++at_;
}

// Reads nothing unless the cell is well formed: its inner quotes are doubled, and only blanks stand around
// it.
bool CsvReader::read_quoted_cell(std::string& cell) {
  const std::size_t open = text_.find_first_not_of(' ', at_);
  if (open == std::string_view::npos || text_[open] != '"') return false;
  std::size_t close = text_.find('"', open + 1);
  while (close != std::string_view::npos && text_.substr(close).starts_with("\"\"")) {
    close = text_.find('"', close + 2);
  }
  if (close == std::string_view::npos) return false;
  const std::size_t end = next_separator(close);
  if (text_.find_last_not_of(" \t", end - 1) != close) return false;

  for (std::size_t i = open + 1; i < close; i += text_[i] == '"' ? 2 : 1) {
    cell += text_[i];
    if (text_[i] == '\r' || (text_[i] == '\n' && text_[i - 1] != '\r')) ++next_line_;
  }
  at_ = end;
  return true;
}

std::size_t CsvReader::next_separator(std::size_t from) const {
  while (from < text_.size() && text_[from] != delimiter_ && text_[from] != '\n' && text_[from] != '\r')
    ++from;
  return from;
}

}  // namespace arena::text
