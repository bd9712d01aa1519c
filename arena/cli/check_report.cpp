#include "cli/check_report.hpp"

#include <fmt/core.h>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "cli/console.hpp"
#include "grading/grade_sheets.hpp"

namespace arena::cli {
namespace {

using namespace std::chrono_literals;

constexpr Duration slow_call = 20ms;

std::string fitted(std::string_view words, const std::string& margin = "") {
  return words.empty() ? "" : text::indented(text::wrapped(words, console::width() - margin.size()), margin);
}

std::string failure_under(const std::string& heading, const TestResult& test) {
  return '\n' +
         text::styled(fitted(heading + text::in_quotes(test.name) + ':'), text::Style::bold,
                      console::has_colour()) +
         fitted(test.detail, "  ");
}

}  // namespace

CheckReport::CheckReport(const Rubric& rubric, const Grade& grade, bool prints_results)
    : rubric_(rubric), grade_(grade), prints_results_(prints_results) {
  if (prints_results) console::print(text::printable(rubric.title + ": " + grade.who()) + "\n\n");
  show_progress("", {});
}

MarkingEvents CheckReport::events() {
  return {.on_call = std::bind_front(&CheckReport::show_progress, this),
          .on_result = std::bind_front(&CheckReport::show_result, this)};
}

void CheckReport::show_progress(const std::string& place, Duration call) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  slowest_ = std::max(slowest_, call);
  const auto now = std::chrono::steady_clock::now();
  if (now - drawn_ < 100ms || tests_done_ == rubric_.tests.size()) return;
  drawn_ = now;
  console::reporter().show_status(
      fmt::format("Test {} of {}, {} s{}: {}", tests_done_ + 1, rubric_.tests.size(), (now - began_) / 1s,
                  (place.empty() ? "" : ", " + place) +
                      (slowest_ < slow_call ? "" : ", moves of up to " + text::rough_duration(slowest_)),
                  text::printable(rubric_.tests[tests_done_].name)));
}

void CheckReport::show_result(const TestResult& test) {
  console::reporter().show_status("");
  if (prints_results_) {
    console::print(result_line(test, console::has_colour()) + fitted(text::trim(test.summary), "      "));
  }
  ++tests_done_;
  drawn_ = {};
  show_progress("", {});
}

// A fault comes before a weak move, as it may be the cause of all else.
void CheckReport::finish() const {
  console::reporter().show_status("");
  if (!prints_results_) return;
  std::vector<const TestResult*> failures;
  for (const TestResult& test : grade_.tests) {
    if (!test.detail.empty() && std::ranges::count(failures, test.detail, &TestResult::detail) == 0)
      failures.push_back(&test);
  }
  std::ranges::stable_sort(failures, std::greater(), &TestResult::shows_a_fault);
  std::string ending;
  for (const TestResult& test : grade_.tests) {
    if (!test.coverage.empty()) ending += fitted("  " + text::printable(test.name) + ": " + test.coverage);
  }
  if (!ending.empty())
    ending = text::styled("\nWhat was tried:\n" + ending, text::Style::faint, console::has_colour());
  for (std::size_t place = 1; place < failures.size(); ++place)
    ending += failure_under("For later, ", *failures[place]);
  ending += remarks_for_student(grade_, console::width());
  if (tests_done_ == rubric_.tests.size()) {
    ending += grade_.score() ? score_line(grade_) : '\n' + fitted("No final grade yet: " + grade_.reason);
  } else if (slowest_ >= slow_call) {
    ending += '\n' + fitted(fmt::format("The tests are slow because your bot is: one move took {}. Make it "
                                        "faster, or run one test at a time with --test.",
                                        text::rough_duration(slowest_)));
  }
  if (!failures.empty()) ending += failure_under("Look first at ", *failures[0]);
  console::print(ending);
}

}  // namespace arena::cli
