#include "platforms/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/quantities.hpp"
#include "base/text/words.hpp"
#include "platforms/grade_sheet.hpp"

namespace arena {
namespace {

void check_students(const GradeSheet& sheet) {
  if (sheet.students.empty()) sheet.file.fail(sheet.header(), "no student follows the headings");
  std::map<std::string, std::int64_t> lines;
  for (const SheetStudent& student : sheet.students) {
    const CsvRow& row = sheet.file.rows[student.row];
    if (const auto [first, fresh] = lines.emplace(student.who.id, row.line); !fresh) {
      sheet.file.fail(row, fmt::format("the id {} is also on line {}; remove one of the rows", student.who.id,
                                       first->second));
    }
    for (std::size_t column = sheet.header().cells.size(); column < row.cells.size(); ++column) {
      if (row.cells[column].empty()) continue;
      sheet.file.fail(row, "this row has more cells than there are headings; export the file again");
    }
  }
}

// The platform reads numbers as it writes them, in the instructor's language.
bool has_decimal_commas(const GradeSheet& sheet) {
  for (const CsvRow& row : sheet.file.rows) {
    for (const std::string& cell : {row.cell(sheet.grade_column), row.cell(sheet.grade_column + 1)}) {
      const std::size_t mark = cell.find_last_of(".,");
      if (mark != std::string::npos && sheet_number(cell)) return cell[mark] == ',';
    }
  }
  return false;
}

bool is_scaled(const SheetStudent& student, const GradebookEntry& entry) {
  const double points = student.points.value_or(0);
  return points > 0 && entry.max_score > 0 && std::abs(points - entry.max_score) > 1e-9;
}

// To the two decimals that both platforms show, and never rounded past the maximum, which Moodle would skip.
double grade_for(const SheetStudent& student, const GradebookEntry& entry) {
  const double points = student.points.value_or(0);
  const double exact = entry.score * (is_scaled(student, entry) ? points / entry.max_score : 1);
  const double rounded = std::round(exact * 100) / 100;
  return points > 0 && rounded > points && exact <= points + 1e-9 ? rounded - 0.01 : rounded;
}

std::string grade_cell(double grade, bool decimal_comma, char delimiter) {
  std::string cell = fmt::format("{:.2f}", grade);
  cell.erase(cell.find_last_not_of('0') + 1);
  if (cell.ends_with('.')) cell.pop_back();
  if (decimal_comma) std::ranges::replace(cell, '.', ',');
  return cell.find(delimiter) == std::string::npos ? cell : '"' + cell + '"';
}

// One line of ASCII, which suits any encoding and line ends.
std::string ascii_html(std::string_view html) {
  std::string ascii;
  text::for_each_character(html, [&](int code, std::string_view bytes) {
    ascii += code == '\n'                ? "<br>"
             : code >= ' ' && code < 127 ? std::string(bytes)
                                         : fmt::format("&#{};", code);
  });
  return ascii;
}

std::string html_of(std::string_view plain) {
  std::string html;
  text::for_each_character(text::printable_lines(plain), [&](int code, std::string_view bytes) {
    html += code == '\'' ? "&#39;" : ascii_html(code == '\n' ? "\n" : text::xml_text(bytes));
  });
  return html;
}

// Moodle's export may drop all tags, so the end of the feedback is marked in words.
constexpr std::string_view end_of_feedback = "[end of the automatic feedback]";

// As HTML, what a comment has beside the feedback of an earlier grading, which began with `heading`.
std::string teachers_part(const std::string& comment, const std::string& heading) {
  const auto without = [&](const std::string& opening, std::string_view closing) {
    const std::size_t start = comment.find(opening);
    const std::size_t end = comment.find(closing, start);
    return end == std::string::npos ? comment
                                    : comment.substr(0, start) + comment.substr(end + closing.size());
  };
  if (comment.find("</pre>") != std::string::npos)
    return ascii_html(without("<pre>" + html_of(heading), "</pre>"));
  return html_of(text::trim(without(heading, end_of_feedback)));
}

// Moodle shows the cell as HTML. It begins with a tag, so that no spreadsheet takes it for a formula.
std::string feedback_cell(const GradebookEntry& entry, const std::string& comment) {
  constexpr std::size_t spreadsheet_cell_limit = 30'000;
  std::string html = html_of(entry.feedback);
  if (html.size() > spreadsheet_cell_limit) {
    const std::size_t last_mark = html.find_last_of("&<", spreadsheet_cell_limit);
    html.resize(last_mark + 10 > spreadsheet_cell_limit && last_mark != std::string::npos
                    ? last_mark
                    : spreadsheet_cell_limit);
    html += "<br>[cut short]";
  }
  const std::string kept = teachers_part(comment, entry.title);
  return fmt::format("\"<pre>{}{}</pre>{}\"", html, end_of_feedback, text::replaced(kept, "\"", "\"\""));
}

}  // namespace

bool read_platforms_sheet(GradeSheet& sheet, const std::optional<std::string>& column) {
  if (!read_canvas_sheet(sheet, column) && !read_moodle_sheet(sheet, column)) return false;
  check_students(sheet);
  return true;
}

Gradebook Gradebook::read(const fs::path& file, const std::optional<std::string>& column) {
  GradeSheet sheet{.file = read_csv_file(file)};
  for (; sheet.header_row < std::min(sheet.file.rows.size(), most_title_rows); ++sheet.header_row) {
    if (!read_platforms_sheet(sheet, column)) continue;
    Gradebook book;
    book.sheet_ = std::make_shared<GradeSheet>(std::move(sheet));
    return book;
  }
  throw InputError(
      file.string() +
      ":1: this is neither a Canvas gradebook export (with the columns Student and ID) nor a Moodle grading "
      "worksheet (with Identifier and Grade); use the file as the platform exported it");
}

std::string Gradebook::platform() const { return sheet_->platform; }

std::string Gradebook::column() const { return sheet_->header().cell(sheet_->grade_column); }

std::string Gradebook::edition() const {
  if (!sheet_->graded_at_column) return "";
  Digest digest;
  for (const SheetStudent& student : sheet_->students)
    digest.add(student.who.id).add(sheet_->file.rows[student.row].cell(*sheet_->graded_at_column));
  return digest.hex();
}

FilledGradebook Gradebook::fill(const std::vector<GradebookEntry>& entries) const {
  const GradeSheet& sheet = *sheet_;
  const bool decimal_comma = has_decimal_commas(sheet);
  std::map<std::string, const GradebookEntry*> scored;
  for (const GradebookEntry& entry : entries) scored[entry.id] = &entry;
  CsvEdits edits;
  std::vector<std::string> found = sheet.warnings;
  std::set<std::string> scalings;
  std::vector<std::string> regraded;
  for (const SheetStudent& student : sheet.students) {
    if (!scored.contains(student.who.id)) continue;
    const GradebookEntry& entry = *scored[student.who.id];
    const CsvRow& row = sheet.file.rows[student.row];
    const std::string earlier = row.cell(sheet.grade_column);
    if (!student.exemption.empty()) {
      found.push_back(fmt::format("{} ({}) {}", student.who.name, student.who.id, student.exemption));
      continue;
    }
    if (!student.points)
      scalings.insert("the gradebook does not give full marks, so the scores are not scaled");
    if (is_scaled(student, entry)) {
      scalings.insert(fmt::format("the rubric has {:g} points but {} has {:g}, so the scores are scaled",
                                  entry.max_score, text::in_quotes(column()), student.points.value_or(0)));
    }
    const double grade = grade_for(student, entry);
    edits[{student.row, sheet.grade_column}] = grade_cell(grade, decimal_comma, sheet.file.delimiter);
    if (!earlier.empty() && std::abs(sheet_number(earlier).value_or(-1) - grade) > 1e-6)
      regraded.push_back(student.who.id);
    if (!sheet.feedback_column || entry.feedback.empty()) continue;
    edits[{student.row, *sheet.feedback_column}] = feedback_cell(entry, row.cell(*sheet.feedback_column));
  }
  found.insert(found.end(), scalings.begin(), scalings.end());
  if (!regraded.empty()) found.push_back("an earlier grade is replaced for " + text::joined(regraded));
  for (std::string& warning : found) warning = text::printable(warning);
  return {sheet.returned_columns.empty()
              ? sheet.file.edited(edits)
              : sheet.file.excerpt(edits, sheet.header_row, sheet.returned_columns),
          !edits.empty(), found};
}

std::optional<std::size_t> GradeSheet::column_headed(std::initializer_list<std::string_view> headings) const {
  for (const std::string_view heading : headings) {
    for (std::size_t column = 0; column < header().cells.size(); ++column) {
      if (text::lower(header().cells[column]) == text::lower(heading)) return column;
    }
  }
  return std::nullopt;
}

std::optional<double> sheet_number(std::string cell) {
  const std::size_t mark = cell.find_last_of(".,");
  if (mark != std::string::npos) {
    std::string whole = cell.substr(0, mark);
    // "1,000" could be one or a thousand.
    if (cell.size() - mark == 4 && cell[mark] == ',' && whole.find('.') == std::string::npos)
      return std::nullopt;
    std::erase(whole, cell[mark] == '.' ? ',' : '.');
    cell = whole + "." + cell.substr(mark + 1);
  }
  std::erase(cell, ' ');
  return text::parse_number(cell);
}

}  // namespace arena
