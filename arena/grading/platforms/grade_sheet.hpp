#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/platforms/csv_file.hpp"
#include "grading/platforms/gradebook.hpp"

// Where things stand in a platform's gradebook.
namespace arena {

struct SheetStudent {
  RosterEntry who;
  std::size_t row;
  std::optional<double> points;  // what full marks are worth, if the file says
  std::string exemption;         // why the grade's cell must stay, as in "is excused, so EX stays"
  std::string pseudonym;         // what the download calls the student under blind marking
  std::optional<bool> late;
  bool is_real = true;  // false for Canvas's Test Student
};

struct GradeSheet {
  CsvFile file;
  std::string platform;
  std::size_t header_row = 0;
  std::size_t grade_column = 0;
  std::optional<std::size_t> feedback_column;
  std::vector<std::size_t> other_id_columns;  // such as the login
  std::vector<std::size_t> team_columns;      // those that may hold the names of groups
  std::vector<SheetStudent> students;
  std::vector<std::string> warnings;

  const CsvRow& header() const { return file.rows[header_row]; }

  // The column with one of the headings, in any letter case.
  std::optional<std::size_t> column_headed(std::initializer_list<std::string_view> headings) const;
};

// Each gives false if the sheet's header row is not its platform's, and otherwise completes the sheet.
bool read_canvas_sheet(GradeSheet& sheet, const std::optional<std::string>& column);
bool read_moodle_sheet(GradeSheet& sheet, const std::optional<std::string>& column);

// A number with a decimal point or comma, and perhaps marks between its thousands.
std::optional<double> sheet_number(std::string cell);

// People's names as different platforms write them: letter case, accents and punctuation do not count.

// One has all the words of the other, or is the other run together, as Canvas writes "lovelaceada".
bool is_same_person(std::string_view one, std::string_view other);

// As "Red-Bo Marsh" holds "Bo Marsh", and "Marsh" does not.
bool holds_whole_name(std::string_view text, std::string_view name);

bool share_a_word(std::string_view one, std::string_view other);

}  // namespace arena
