#include "grading/platforms/csv_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/text/csv.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

constexpr std::size_t gradebook_size_limit = 32 * mebibyte;

bool is_wide(text::Encoding encoding) { return text::encode("a", encoding).find('\0') != std::string::npos; }

// The end of the cell that begins at `start` and was read as `cell`.
std::size_t end_of_cell(std::string_view text, std::size_t start, const std::string& cell, char delimiter) {
  std::string quoted = "\"";
  for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
  quoted += '"';
  const std::size_t first = std::min(text.find_first_not_of(' ', start), text.size());
  if (!text.substr(first).starts_with(quoted)) return start + cell.size();
  return std::min(text.find_first_of(std::string{delimiter, '\r', '\n'}, first + quoted.size()), text.size());
}

std::size_t after_line_end(std::string_view text, std::size_t at) {
  at = std::min(text.find_first_of("\r\n", at), text.size());
  return std::min(at + (text.substr(at).starts_with("\r\n") ? 2 : 1), text.size());
}

}  // namespace

CsvFile read_csv_file(const fs::path& path) {
  const std::string bytes = read_file(path, gradebook_size_limit);
  CsvFile file{.name = path.string(), .encoding = text::guess_encoding(bytes)};
  const std::string mark = text::encode("", file.encoding);
  file.text = is_wide(file.encoding) ? text::decode(bytes) : bytes.substr(mark.size());
  if (file.text.find('\0') != std::string::npos) {
    throw InputError(file.name + ": is not a CSV file; use the file as the course platform exported it");
  }
  file.delimiter = text::guess_delimiter(file.text);
  std::size_t at = 0;
  text::read_csv(file.text, file.delimiter, [&](const std::vector<std::string>& cells, std::int64_t line) {
    if (at == 0 && line > 1) at = after_line_end(file.text, 0);  // the line "sep=;"
    CsvRow row{line};
    for (const std::string& cell : cells) {
      row.spans.emplace_back(at, end_of_cell(file.text, at, cell, file.delimiter));
      at = row.spans.back().second + 1;
      row.cells.emplace_back(text::trim(text::composed(text::is_utf8(cell) ? cell : text::decode(cell))));
    }
    at = after_line_end(file.text, at - 1);
    if (!std::ranges::all_of(row.cells, &std::string::empty)) file.rows.push_back(std::move(row));
  });
  return file;
}

std::string CsvFile::edited(const CsvEdits& edits) const {
  std::string result;
  std::size_t copied = 0;
  std::map<std::size_t, std::size_t> widths;
  for (const auto& [place, content] : edits) {
    const auto [row, column] = place;
    const auto& spans = rows[row].spans;
    if (column < spans.size()) {
      result.append(text, copied, spans[column].first - copied);
      copied = spans[column].second;
    } else {
      // Spreadsheets drop the empty cells at a row's end.
      std::size_t& width = widths.emplace(row, spans.size()).first->second;
      result.append(text, copied, spans.back().second - copied).append(column + 1 - width, delimiter);
      copied = spans.back().second;
      width = column + 1;
    }
    result += content;
  }
  result.append(text, copied);
  return is_wide(encoding) ? text::encode(result, encoding) : text::encode("", encoding) + result;
}

void CsvFile::fail(const CsvRow& row, const std::string& cause) const {
  throw InputError(fmt::format("{}:{}: {}", name, row.line, cause));
}

}  // namespace arena
