#include "platforms/grade_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "base/text/words.hpp"

namespace arena {

CsvFile read_csv_file(const fs::path& path) {
  constexpr std::size_t size_limit = 32 * mebibyte;
  return parse_csv_file(read_file(path, size_limit), path.string());
}

CsvFile parse_csv_file(std::string_view bytes, const std::string& name) {
  CsvFile file{.name = name, .encoding = text::encoding_of(bytes)};
  if (!file.encoding.has_mark && bytes.find('\0') != std::string::npos) {
    throw InputError(file.name +
                     ": is not a CSV file in UTF-8; use the file as the course platform exported it");
  }
  file.text = text::decode_exactly(bytes, file.name);
  file.delimiter = text::guess_delimiter(file.text);
  for (text::CsvReader reader(file.text, file.delimiter); reader.next();) {
    CsvRow row{.line = reader.line(), .spans = reader.spans()};
    for (const std::string& cell : reader.cells()) row.cells.emplace_back(text::trim(text::composed(cell)));
    if (!std::ranges::all_of(row.cells, &std::string::empty)) file.rows.push_back(std::move(row));
  }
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
  return text::encode(result, encoding);
}

std::string CsvFile::excerpt(const CsvEdits& edits, std::size_t header,
                             const std::set<std::size_t>& columns) const {
  std::set<std::size_t> kept{header};
  for (const auto& [place, content] : edits) kept.insert(place.first);
  const bool has_returns = text.compare(rows[header].spans.back().second, 1, "\r") == 0;
  std::string result;
  for (const std::size_t row : kept) {
    const auto& spans = rows[row].spans;
    for (const std::size_t column : columns) {
      if (column != *columns.begin()) result += delimiter;
      if (const auto edit = edits.find({row, column}); edit != edits.end()) {
        result += edit->second;
      } else if (column < spans.size()) {
        result.append(text, spans[column].first, spans[column].second - spans[column].first);
      }
    }
    result += has_returns ? "\r\n" : "\n";
  }
  return text::encode(result, encoding);
}

void CsvFile::fail(const CsvRow& row, const std::string& cause) const {
  throw InputError(fmt::format("{}:{}: {}", name, row.line, cause));
}

}  // namespace arena
