#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/system/files.hpp"
#include "base/text/csv.hpp"
#include "base/text/unicode.hpp"

namespace arena {

struct CsvRow {
  std::int64_t line;
  std::vector<std::string> cells;  // trimmed UTF-8
  std::vector<text::CsvReader::Span> spans;

  std::string cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

// New contents by row and column, as they are to stand in the file: quoted if need be, and in ASCII.
using CsvEdits = std::map<std::pair<std::size_t, std::size_t>, std::string>;

// A CSV file in which cells can be replaced while all other bytes stay.
struct CsvFile {
  std::string name;
  text::Encoding encoding;
  std::string text;  // the file's own bytes after any mark, unless they are UTF-16 or UTF-32
  char delimiter;
  std::vector<CsvRow> rows;  // without the empty ones

  std::string edited(const CsvEdits& edits) const;
  [[noreturn]] void fail(const CsvRow& row, const std::string& cause) const;
};

CsvFile read_csv_file(const fs::path& path);

}  // namespace arena
