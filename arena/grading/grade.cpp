#include "grading/grade.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text/words.hpp"

namespace arena {

std::string format_points(Points points) {
  std::string digits = fmt::format("{}.{:02}", points / 100, points % 100);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return digits;
}

std::string TestResult::output() const {
  std::string all = summary;
  for (const std::string& part : {detail, coverage}) all += (all.empty() || part.empty() ? "" : "\n") + part;
  return all;
}

std::string no_mark_reason(const TestResult& test) {
  return "there is no mark yet for " + text::in_quotes(test.name);
}

std::string Adjustment::reason() const {
  if (penalty <= -points || penalty == 0) return words;
  return words +
         (is_among_hidden_tests ? "; no more is shown than was earned here" : ", as far as they were earned");
}

std::optional<Points> Grade::earned() const {
  const Status tested = unadjusted ? unadjusted->status : status;
  if (tested != Status::graded && tested != Status::build_error) return std::nullopt;
  Points sum = 0;
  for (const TestResult& test : tests) sum += test.score;
  return sum;
}

std::optional<Points> Grade::score() const {
  if (status != Status::graded && status != Status::build_error) return std::nullopt;
  Points sum = earned().value_or(0);
  for (const Adjustment& adjustment : adjustments) sum += adjustment.points;
  return std::max<Points>(sum, 0);
}

Grade without_adjustments(Grade grade) {
  if (const auto before = std::exchange(grade.unadjusted, std::nullopt)) {
    grade.status = before->status;
    grade.reason = before->reason;
    grade.late = before->late;
  }
  grade.adjustments.clear();
  grade.attention.clear();
  return grade;
}

Grade student_copy(Grade grade, bool reveal) {
  const auto is_secret = [&](const TestResult& test) {
    return test.visibility == Visibility::hidden || (test.visibility != Visibility::visible && !reveal);
  };
  const Points whole_score = grade.score().value_or(0);
  Points worth = 0;
  for (const TestResult& test : grade.tests) {
    if (!is_secret(test)) continue;
    worth += test.max_score;
    if (test.awaits_points && !grade.score()) grade.reason = "some points are still to be given";
  }
  if (std::erase_if(grade.tests, is_secret) == 0) return grade;
  // A penalty that stops at 0 must not tell what the hidden tests gave.
  Points sum = grade.earned().value_or(0);
  for (Adjustment& line : grade.adjustments) {
    if (line.penalty == 0) continue;
    line.is_among_hidden_tests = true;
    line.points = -std::min(line.penalty, sum);
    sum += line.points;
  }
  if (const auto set = std::ranges::find(grade.adjustments, "score", &Adjustment::kind);
      set != grade.adjustments.end()) {
    set->points = whole_score - sum;
    grade.notes.push_back(fmt::format(
        "Hidden tests, worth {} more points, are left out here. The score that was set includes them.",
        format_points(worth)));
    return grade;
  }
  grade.notes.emplace_back("Hidden tests are left out here, and out of this score.");
  if (worth > 0) grade.notes.back() += fmt::format(" They are worth {} more points.", format_points(worth));
  grade.max_score -= worth;
  return grade;
}

}  // namespace arena
