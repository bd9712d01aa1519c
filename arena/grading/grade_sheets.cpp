#include "grading/grade_sheets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/aligned_table.hpp"
#include "base/text/escape.hpp"
#include "base/text/format.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

std::string score_cell(const Grade& grade) { return grade.score() ? format_points(*grade.score()) : ""; }

std::string signed_points(Points points) {
  return points == 0 ? "" : (points < 0 ? '-' : '+') + format_points(std::abs(points));
}

std::string adjustments_line(const Grade& grade) {
  std::vector<std::string> parts;
  parts.reserve(grade.adjustments.size());
  for (const Adjustment& line : grade.adjustments)
    parts.push_back(first_line(line.reason()) +
                    (line.points == 0 ? "" : " (" + signed_points(line.points) + ')'));
  return text::joined(parts, "; ");
}

std::string sum_lines(const Grade& grade) {
  if (grade.adjustments.empty()) return "";
  std::string lines =
      grade.earned() ? "\nEarned in the tests above: " + format_points(*grade.earned()) + '\n' : "\n";
  for (const Adjustment& line : grade.adjustments) {
    const std::string words =
        text::indented(text::wrapped(text::printable_lines(line.reason()), 96), std::string(10, ' '));
    lines += fmt::format("{:>8}{}", signed_points(line.points), words.substr(8));
  }
  return lines;
}

std::string verdict_on(const TestResult& test, bool has_colour) {
  if (test.awaits_points) return "WAIT";
  if (test.is_manual) return "MARK";
  const std::string word = test.passed ? "PASS" : "FAIL";
  return text::styled(word, test.passed ? text::Style::good : text::Style::bad, has_colour);
}

std::string remark_on(const Grade& grade) {
  if (grade.score() && !grade.adjustments.empty()) return adjustments_line(grade);
  if (!grade.reason.empty()) return first_line(grade.reason);
  std::vector<std::string> failed;
  for (const TestResult& test : grade.tests) {
    if (!test.passed && !test.is_manual) failed.push_back(test.name);
  }
  return failed.empty() ? "" : "Failed: " + text::joined(failed, "; ");
}

std::string junit_case(const Grade& grade, const std::string& name, const char* element,
                       const std::string& message, const std::string& detail) {
  return fmt::format(
      "    <testcase classname=\"{0}\" name=\"{1}\">\n      <{2}{3}>{4}</{2}>\n    </testcase>\n",
      text::xml_text(grade.id), text::xml_text(name), element,
      message.empty() ? "" : " message=\"" + text::xml_text(message) + '"', text::xml_text(detail));
}

}  // namespace

std::string result_line(const TestResult& test, bool has_colour) {
  return fmt::format("{}  {}: {}/{}\n", verdict_on(test, has_colour), text::printable(test.name),
                     test.awaits_points ? "?" : format_points(test.score), format_points(test.max_score));
}

std::string remarks_for_student(const Grade& grade, std::size_t width) {
  std::string remarks = grade.advice.empty() ? "" : '\n' + text::wrapped(grade.advice, width);
  for (const std::string& note : grade.notes)
    remarks += '\n' + text::wrapped("Note: " + text::printable(note), width);
  return remarks;
}

std::string score_line(const Grade& grade) {
  return grade.score() ? fmt::format("\nScore: {}/{}\n", score_cell(grade), format_points(grade.max_score))
                       : "";
}

std::string feedback_without_score(const std::string& title, const Grade& grade) {
  constexpr std::size_t file_width = 100;
  std::string feedback = text::printable(title + ": " + grade.who());
  feedback += grade.late.value_or(false) ? ", handed in late\n" : "\n";
  // The cause may quote a hidden test.
  if (grade.status == Status::arena_error) {
    feedback += "\nNot graded yet: the grading itself failed, through no fault of yours.\n";
  } else if (!grade.score()) {
    feedback += text::printable_lines(
        grade.earned() ? "\nNo final grade yet: " + grade.reason + '\n'
                       : fmt::format("\nNot graded ({}): {}\n", grade.status_name(), grade.reason));
  }
  // One flaw often fails several tests, and is told once.
  std::map<std::string, std::string> told_under;
  for (const TestResult& test : grade.tests) {
    TestResult told = test;
    if (const auto [earlier, is_fresh] = told_under.emplace(test.detail, test.name);
        !is_fresh && !test.detail.empty())
      told.detail = fmt::format("See {} above.\n", text::in_quotes(earlier->second));
    feedback += '\n' + result_line(test, false) +
                text::indented(text::wrapped(text::trim(told.output()), file_width - 6), "      ");
  }
  feedback += remarks_for_student(grade, file_width);
  return feedback + sum_lines(grade);
}

std::string feedback_text(const std::string& title, const Grade& grade) {
  return feedback_without_score(title, grade) + score_line(grade);
}

std::string grades_table(const std::vector<Grade>& grades, bool has_colour) {
  std::vector<std::vector<std::string>> rows;
  std::map<Status, std::int64_t> counts;
  for (const Grade& grade : grades) {
    ++counts[grade.status];
    rows.push_back({grade.id, grade.name, grade.status_name() + (grade.late.value_or(false) ? ", late" : ""),
                    (grade.score() ? score_cell(grade) : "-") + '/' + format_points(grade.max_score),
                    remark_on(grade)});
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts)
    parts.push_back(fmt::format("{} {}", count, status_names[static_cast<std::size_t>(status)]));
  return text::format_table({{"Id"}, {"Name"}, {"Status"}, {"Score", true}, {"Remarks"}}, rows, has_colour) +
         fmt::format("\n{}: {}.\n", text::counted(std::ssize(grades), "student"), text::joined(parts));
}

std::string grades_csv(const Rubric& rubric, const std::vector<Grade>& grades) {
  std::string csv = "id,name,status,score,max_score,late,reason";
  for (const RubricTest& test : rubric.tests) csv += ',' + text::csv_cell(test.name);
  csv += ",earned,adjustments";
  for (const Grade& grade : grades) {
    csv += fmt::format("\n{},{},{},{},{},{},{}", text::csv_cell(grade.id), text::csv_cell(grade.name),
                       grade.status_name(), score_cell(grade), format_points(grade.max_score),
                       grade.late ? fmt::format("{}", *grade.late) : "",
                       text::csv_cell(first_line(grade.reason)));
    for (const RubricTest& test : rubric.tests) {
      const auto result = std::ranges::find(grade.tests, test.name, &TestResult::name);
      csv += ',' + (result == grade.tests.end() || result->awaits_points ? "" : format_points(result->score));
    }
    csv += ',' + (grade.earned() ? format_points(*grade.earned()) : "") + ',' +
           text::csv_cell(adjustments_line(grade));
  }
  return csv + '\n';
}

std::string grades_junit(const Rubric& rubric, const std::vector<Grade>& grades) {
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n",
                                text::xml_text(rubric.title));
  for (const Grade& grade : grades) {
    const bool missing = grade.status == Status::missing;
    const auto failures = std::ranges::count(grade.tests, false, &TestResult::passed);
    xml +=
        fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
                    text::xml_text(grade.id), grade.tests.size() + (grade.score() ? 0 : 1), failures,
                    grade.score() || missing ? 0 : 1, missing ? 1 : 0);
    if (!grade.score())
      xml +=
          junit_case(grade, "Submission", missing ? "skipped" : "error", grade.status_name(), grade.reason);
    for (const TestResult& test : grade.tests) {
      const std::string points =
          fmt::format("{} of {} points", format_points(test.score), format_points(test.max_score));
      xml += junit_case(grade, test.name, test.passed ? "system-out" : "failure", test.passed ? "" : points,
                        test.output());
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace arena
