#include <fmt/core.h>

#include <algorithm>

#include "base/text/escape.hpp"
#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "platforms/grade_sheet.hpp"
#include "platforms/layout.hpp"

namespace arena {
namespace {

struct Assignment {
  std::size_t column;
  std::string heading, title, id;
};

// The columns headed "<title> (<id>)".
std::vector<Assignment> canvas_assignments(const CsvRow& header) {
  std::vector<Assignment> assignments;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const std::string& heading = header.cells[column];
    const std::size_t open = heading.rfind('(');
    if (open == std::string::npos || !heading.ends_with(')')) continue;
    const std::string id = heading.substr(open + 1, heading.size() - open - 2);
    if (is_digits(id))
      assignments.push_back({column, heading, std::string(text::trim(heading.substr(0, open))), id});
  }
  return assignments;
}

std::size_t assignment_column(const GradeSheet& sheet, const std::optional<std::string>& named) {
  const std::vector<Assignment> all = canvas_assignments(sheet.header());
  if (all.empty()) {
    sheet.file.fail(sheet.header(),
                    "no column is an assignment's, headed as in \"Title (1234)\"; publish the assignment in "
                    "Canvas and export the gradebook again");
  }
  std::vector<Assignment> fitting = all;
  if (named) {
    const std::string wanted = text::lower(text::composed(text::trim(*named)));
    std::erase_if(fitting, [&](const Assignment& one) {
      return wanted != one.id && wanted != text::lower(one.title) && wanted != text::lower(one.heading);
    });
  }
  if (fitting.size() == 1) return fitting[0].column;
  std::vector<std::string> headings;
  for (const Assignment& one : fitting.empty() ? all : fitting)
    headings.push_back(text::printable(one.heading));
  const std::string cause =
      !named ? "there are several assignments"
             : (fitting.empty() ? "no assignment is called " : "several assignments are called ") +
                   text::in_quotes(*named);
  sheet.file.fail(sheet.header(), fmt::format("{}; give --column the title or the number of one of these: {}",
                                              cause, text::joined(headings, "; ")));
}

// The headings may be translated, but the order and the abbreviation SIS stay.
std::optional<std::size_t> canvas_id_column(const GradeSheet& sheet) {
  const bool has_sis = sheet.header().cell(2).find("SIS") != std::string::npos ||
                       sheet.header().cell(3).find("SIS") != std::string::npos;
  const bool has_assignments = !canvas_assignments(sheet.header()).empty();
  if (const auto id = sheet.column_headed({"ID"})) {
    return has_sis || has_assignments || sheet.column_headed({"Student"}) ? id : std::nullopt;
  }
  const bool is_translated = !sheet.column_headed({"Student", "SIS User ID", "SIS Login ID"});
  return has_sis && has_assignments && is_translated ? std::optional<std::size_t>(1) : std::nullopt;
}

std::string canvas_student_name(const GradeSheet& sheet, const CsvRow& row) {
  const auto last = sheet.column_headed({"LastName"});
  const auto first = sheet.column_headed({"FirstName"});
  if (last && first) return row.cell(*last) + ", " + row.cell(*first);
  return row.cell(sheet.column_headed({"Student"}).value_or(0));
}

std::string canvas_exemption(const std::string& grade) {
  if (text::lower(grade) == "ex") return "is excused, so EX stays";
  return text::lower(grade) == "n/a" ? "cannot be given a grade in this export, so N/A stays" : "";
}

// The Student View's account has no SIS User ID. Its name may be translated, but its login is a SHA-1 hash.
bool is_test_student(const GradeSheet& sheet, const CsvRow& row, const std::string& name) {
  constexpr std::size_t hash_length = 40;
  const auto sis_id = sheet.column_headed({"SIS User ID"});
  if (sis_id && !row.cell(*sis_id).empty()) return false;
  if (name == "Student, Test" || name == "Test Student") return true;
  return &row == &sheet.file.rows.back() &&
         std::ranges::any_of(sheet.other_id_columns, [&](std::size_t column) {
           const std::string login = row.cell(column);
           return login.size() == hash_length &&
                  login.find_first_not_of("0123456789abcdef") == std::string::npos;
         });
}

// Those by which Canvas knows a student. Translated, they are known by their order: the section ends them.
std::set<std::size_t> identity_columns(const GradeSheet& sheet, std::size_t id_column) {
  std::set<std::size_t> columns(sheet.other_id_columns.begin(), sheet.other_id_columns.end());
  columns.insert(id_column);
  if (!sheet.column_headed({"Student", "LastName"})) {
    const std::size_t end =
        std::min(*columns.rbegin() + 2, canvas_assignments(sheet.header()).front().column);
    for (std::size_t column = 0; column < end; ++column) columns.insert(column);
  }
  for (const std::string_view heading : {"Student", "LastName", "FirstName", "Root Account", "Section"}) {
    if (const auto column = sheet.column_headed({heading})) columns.insert(*column);
  }
  return columns;
}

}  // namespace

bool read_canvas_sheet(GradeSheet& sheet, const std::optional<std::string>& column) {
  const auto id_column = canvas_id_column(sheet);
  if (!id_column) return false;
  sheet.platform = "canvas";
  sheet.grade_column = sheet.is_only_roster ? sheet.header().cells.size() : assignment_column(sheet, column);
  for (std::size_t other = 0; other < sheet.header().cells.size(); ++other) {
    const std::string heading = " " + text::lower(sheet.header().cells[other]) + " ";
    if (heading.ends_with(") ")) continue;
    if (heading.find(" sis ") != std::string::npos || heading == " integration id ")
      sheet.other_id_columns.push_back(other);
  }
  if (!sheet.is_only_roster) sheet.returned_columns = identity_columns(sheet, *id_column);
  sheet.returned_columns.insert(sheet.grade_column);
  std::optional<double> points;
  for (std::size_t index = sheet.header_row + 1; index < sheet.file.rows.size(); ++index) {
    const CsvRow& row = sheet.file.rows[index];
    std::string id = row.cell(*id_column);
    if (id.ends_with(".0")) id.resize(id.size() - 2);
    const std::string grade = row.cell(sheet.grade_column);
    const std::string name = canvas_student_name(sheet, row);
    // The row of points stands first in any language, but sorting in a spreadsheet moves it.
    const bool says_points = text::lower(name).starts_with("points possible");
    if (is_digits(id)) {
      sheet.students.push_back({.who = {id, name},
                                .row = index,
                                .exemption = canvas_exemption(grade),
                                .is_real = !is_test_student(sheet, row, name)});
    } else if (says_points || (id.empty() && sheet.students.empty() && !points && sheet_number(grade))) {
      points = sheet_number(grade);
      if (!points && !grade.empty())
        sheet.file.fail(row, "the possible points are not a clear number: " + text::in_quotes(grade));
    } else if (!id.empty()) {
      sheet.file.fail(row, text::in_quotes(id) + " is not a Canvas user id; export the gradebook again");
    } else if (!row.cell(0).empty()) {
      sheet.warnings.push_back(fmt::format("{}:{}: {} has no ID, so they get no grade", sheet.file.name,
                                           row.line, text::in_quotes(name)));
    }
  }
  for (SheetStudent& student : sheet.students) student.points = points;
  return true;
}

}  // namespace arena
