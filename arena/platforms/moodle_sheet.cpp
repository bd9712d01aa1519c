#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "platforms/grade_sheet.hpp"

namespace arena {
namespace {

// The 12 of "Participant 12" or "Teilnehmer/in12", else "".
std::string participant_id(const std::string& cell) {
  const std::size_t digits = cell.find_first_of("0123456789");
  if (digits == 0 || digits == std::string::npos) return "";
  return cell.find_first_not_of("0123456789", digits) == std::string::npos ? cell.substr(digits) : "";
}

std::span<const CsvRow> rows_below_header(const GradeSheet& sheet) {
  return std::span(sheet.file.rows).subspan(sheet.header_row + 1);
}

// In any language, the grade is followed by its maximum: one number in all rows.
bool precedes_maximum(const GradeSheet& sheet, std::size_t column) {
  const std::span<const CsvRow> rows = rows_below_header(sheet);
  return std::ranges::all_of(rows, [&](const CsvRow& row) {
    const std::string maximum = row.cell(column + 1);
    return maximum == rows[0].cell(column + 1) && sheet_number(maximum).value_or(0) > 0 &&
           (row.cell(column).empty() || sheet_number(row.cell(column)));
  });
}

// The two times of last change, of the submission and of the grade, alone have brackets in their headings.
std::vector<std::size_t> bracketed_columns(const GradeSheet& sheet) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < sheet.header().cells.size(); ++column) {
    const std::string& heading = sheet.header().cells[column];
    if (heading.ends_with(')') || heading.ends_with("）")) columns.push_back(column);
  }
  return columns;
}

std::size_t moodle_grade_column(const GradeSheet& sheet, const std::optional<std::string>& named) {
  const CsvRow& header = sheet.header();
  if (const auto column = named ? sheet.column_headed({text::composed(text::trim(*named))})
                                : sheet.column_headed({"Grade"})) {
    const auto english = sheet.column_headed({"Grade"});
    if (*column > 0 && (!english || english == column)) return *column;
  }
  std::vector<std::size_t> fitting;
  for (std::size_t column = 1; column + 1 < header.cells.size(); ++column) {
    if (precedes_maximum(sheet, column)) fitting.push_back(column);
  }
  if (!named && fitting.size() == 1) return fitting[0];
  const std::string cause = named ? text::in_quotes(*named) + " is not the column of grades"
                                  : "it is unclear which column holds the grades";
  sheet.file.fail(header, fmt::format("{}; give --column its heading, from among: {}", cause,
                                      text::printable(text::joined(header.cells, "; "))));
}

void find_feedback_column(GradeSheet& sheet) {
  sheet.feedback_column = sheet.column_headed({"Feedback comments"});
  const std::vector<std::size_t> bracketed = bracketed_columns(sheet);
  const std::size_t last = sheet.header().cells.size() - 1;
  if (sheet.column_headed({"Identifier"})) {
    if (!sheet.column_headed({"Last modified (grade)"})) {
      sheet.warnings.emplace_back(
          "the worksheet has no column \"Last modified (grade)\", which Moodle's upload needs");
    }
  } else if (bracketed.size() == 2 && bracketed[1] + 1 == last && sheet.grade_column < bracketed[0]) {
    sheet.feedback_column = last;
  }
  if (!sheet.feedback_column)
    sheet.warnings.emplace_back("the worksheet has no column for feedback comments");
}

// Translated, the group has no heading to go by. It follows the status, and a marker may follow it.
void find_identity_columns(GradeSheet& sheet) {
  for (const std::string_view heading : {"ID number", "Username"}) {
    if (const auto column = sheet.column_headed({heading})) sheet.other_id_columns.push_back(*column);
  }
  if (!sheet.column_headed({"Group", "Identifier"})) {
    for (std::size_t column = sheet.grade_column; column-- > 2 && column + 2 >= sheet.grade_column;)
      sheet.team_columns.push_back(column);
  }
}

// A status is remarks joined by " - ". In any language, only three hold numbers: how late the work was,
// how long it is overdue (after a colon), and the date of an extension (with a time of day).
std::optional<bool> lateness(const std::string& status, bool has_submitted) {
  const std::size_t first_end = status.find(" - ");
  for (std::size_t end = first_end; end != std::string::npos;) {
    const std::size_t start = end + 3;
    end = status.find(" - ", start);
    const std::string remark = status.substr(start, end - start);
    if (remark.ends_with(" late")) return true;
    const bool has_colon = remark.find(':') != std::string::npos || remark.find("：") != std::string::npos;
    const auto digits = std::ranges::count_if(remark, [](char c) { return c >= '0' && c <= '9'; });
    // Two units of time need at most five digits, and a date with its time more.
    if (has_submitted && !has_colon && digits > 0 && digits <= 5) return true;
  }
  if (status.ends_with(" late")) return true;
  const bool is_bare =
      first_end == std::string::npos && status.find_first_of("0123456789") == std::string::npos;
  const bool is_english =
      status.starts_with("Submitted") || status.starts_with("Draft") || status.starts_with("Reopened");
  if (is_english || (has_submitted && is_bare && !status.empty())) return false;
  return std::nullopt;
}

// Only in English: "Submitted for grading - 2 days 3 hours late".
std::optional<Duration> stated_delay(const std::string& status) {
  const std::size_t end = status.find(" late");
  const std::size_t dash = end == std::string::npos ? end : status.rfind(" - ", end);
  return dash == std::string::npos ? std::nullopt
                                   : text::parse_duration(status.substr(dash + 3, end - dash - 3));
}

std::string first_remark(const std::string& status) {
  return std::string(text::trim(status.substr(0, (status + ' ').find(" - "))));
}

// A download also holds drafts and reopened attempts. Translated, the usual status is taken for "Submitted".
void note_odd_statuses(GradeSheet& sheet, std::size_t status_column,
                       const std::map<std::string, int>& of_uploads) {
  const auto usual = std::ranges::max_element(of_uploads, {}, [](const auto& count) { return count.second; });
  const bool is_english = sheet.column_headed({"Identifier"}).has_value();
  for (SheetStudent& student : sheet.students) {
    const std::string remark = first_remark(sheet.file.rows[student.row].cell(status_column));
    if (is_english ? !remark.starts_with("Submitted") : usual != of_uploads.end() && remark != usual->first)
      student.odd_status = remark;
  }
}

// Its heading may be translated.
std::string email_in(const CsvRow& row, std::size_t end) {
  for (std::size_t column = 1; column < end; ++column) {
    std::string cell = row.cell(column);
    if (cell.find('@') != std::string::npos && cell.find(' ') == std::string::npos) return cell;
  }
  return "";
}

double maximum_grade(const GradeSheet& sheet, const CsvRow& row, std::size_t column) {
  if (const std::optional<double> points = sheet_number(row.cell(column))) return *points;
  sheet.file.fail(row, "the maximum grade is not a clear number: " + text::in_quotes(row.cell(column)));
}

bool is_moodle_header(const GradeSheet& sheet) {
  if (sheet.column_headed({"Identifier"})) return true;
  const std::span<const CsvRow> rows = rows_below_header(sheet);
  const std::size_t width = sheet.header().cells.size();
  return !rows.empty() && width >= 3 && !sheet.header().cells[1].empty() &&
         participant_id(sheet.header().cell(0)).empty() && !participant_id(rows[0].cell(0)).empty() &&
         !bracketed_columns(sheet).empty();
}

}  // namespace

bool read_moodle_sheet(GradeSheet& sheet, const std::optional<std::string>& column) {
  if (!is_moodle_header(sheet)) return false;
  sheet.platform = "moodle";
  if (sheet.column_headed({"Scale"}) && !sheet.is_only_roster) {
    sheet.file.fail(sheet.header(), "the assignment is graded on a scale; set its grade type to Point");
  }
  sheet.grade_column = moodle_grade_column(sheet, column);
  find_feedback_column(sheet);
  find_identity_columns(sheet);
  const auto status =
      sheet.column_headed({"Status", "Statut", "Estado", "Estatus", "Estat", "Stato", "Статус"});
  const std::vector<std::size_t> times = bracketed_columns(sheet);
  const auto english_id = sheet.column_headed({"Identifier"});
  auto maximum = sheet.column_headed({"Maximum Grade"});
  auto name = sheet.column_headed({"Full name"});
  if (!maximum && precedes_maximum(sheet, sheet.grade_column)) maximum = sheet.grade_column + 1;
  // Blind marking leaves only the status between the identifier and the grade.
  if (!english_id && sheet.grade_column > 2 && status != 1U) name = 1;
  const auto changeable = sheet.column_headed({"Grade can be changed"});
  sheet.graded_at_column = times.size() == 2 ? times[1] : sheet.column_headed({"Last modified (grade)"});
  std::map<std::string, int> statuses_of_uploads;
  for (std::size_t index = sheet.header_row + 1; index < sheet.file.rows.size(); ++index) {
    const CsvRow& row = sheet.file.rows[index];
    const std::string identifier = row.cell(english_id.value_or(0));
    const std::string id = participant_id(identifier);
    if (id.empty()) {
      sheet.file.fail(row,
                      text::in_quotes(identifier) +
                          " is not an identifier such as \"Participant 12\"; download the worksheet again");
    }
    const bool has_submitted = times.size() == 2 && row.cell(times[0]).size() > 1;
    sheet.students.push_back(
        {.who = {id, name ? row.cell(*name) : identifier},
         .row = index,
         .points = maximum ? std::optional(maximum_grade(sheet, row, *maximum)) : std::nullopt,
         .pseudonym = identifier.substr(0, identifier.size() - id.size()),
         .late = status ? lateness(row.cell(*status), has_submitted) : std::nullopt,
         .late_by = status ? stated_delay(row.cell(*status)) : std::nullopt,
         .time =
             has_submitted ? text::parse_moment(row.cell(times[0]), "%A, %d %B %Y, %I:%M %p") : std::nullopt,
         .email = email_in(row, status.value_or(sheet.grade_column))});
    if (status && has_submitted) ++statuses_of_uploads[first_remark(row.cell(*status))];
    if (changeable && row.cell(*changeable) == "No") {
      sheet.warnings.push_back(fmt::format("the grade of {} is locked, so Moodle will keep it", identifier));
    }
  }
  if (status) note_odd_statuses(sheet, *status, statuses_of_uploads);
  return true;
}

}  // namespace arena
