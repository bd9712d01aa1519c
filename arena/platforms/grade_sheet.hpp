#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/text/csv.hpp"
#include "base/text/unicode.hpp"
#include "platforms/gradebook.hpp"

// Where things stand in a platform's gradebook.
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
  std::string text;  // in UTF-8, without any mark
  char delimiter;
  std::vector<CsvRow> rows;  // without the empty ones

  std::string edited(const CsvEdits& edits) const;
  // Only these columns, of the header and the edited rows.
  std::string excerpt(const CsvEdits& edits, std::size_t header, const std::set<std::size_t>& columns) const;
  [[noreturn]] void fail(const CsvRow& row, const std::string& cause) const;
};

CsvFile read_csv_file(const fs::path& path);
CsvFile parse_csv_file(std::string_view bytes, const std::string& name);

struct SheetStudent {
  RosterEntry who;
  std::size_t row;
  std::optional<double> points;  // what full marks are worth, if the file says
  std::string exemption;         // why the grade's cell must stay, as in "is excused, so EX stays"
  std::string pseudonym;         // what the download calls the student under blind marking
  std::optional<bool> late;
  std::optional<Duration> late_by;
  std::optional<Moment> time;  // of the last change to the submission
  bool is_real = true;         // false for Canvas's Test Student
  std::string email{}, odd_status{};
};

constexpr std::size_t most_title_rows = 10;  // above the headings

struct GradeSheet {
  CsvFile file;
  bool is_only_roster = false;  // so it needs no column for grades
  std::string platform;
  std::size_t header_row = 0;
  std::size_t grade_column = 0;
  std::optional<std::size_t> feedback_column;
  std::set<std::size_t> returned_columns;       // on Canvas, which takes every cell of an upload for a change
  std::optional<std::size_t> graded_at_column;  // on Moodle
  std::vector<std::size_t> other_id_columns;    // such as the login
  std::vector<std::size_t> team_columns;        // that may hold groups' names, if none is headed Group
  std::vector<SheetStudent> students;
  std::vector<std::string> warnings;

  const CsvRow& header() const { return file.rows[header_row]; }

  // The column with one of the headings, in any letter case.
  std::optional<std::size_t> column_headed(std::initializer_list<std::string_view> headings) const;
};

// Each gives false if the sheet's header row is not its platform's, and otherwise completes the sheet.
bool read_platforms_sheet(GradeSheet& sheet, const std::optional<std::string>& column);  // of either
bool read_canvas_sheet(GradeSheet& sheet, const std::optional<std::string>& column);
bool read_moodle_sheet(GradeSheet& sheet, const std::optional<std::string>& column);

// A number with a decimal point or comma, and perhaps marks between its thousands.
std::optional<double> sheet_number(std::string cell);

}  // namespace arena
