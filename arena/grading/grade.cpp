#include "grading/grade.hpp"

#include <fmt/core.h>

namespace arena {

std::string format_points(Points points) {
  std::string digits = fmt::format("{}.{:02}", points / 100, points % 100);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return digits;
}

std::optional<Points> Grade::score() const {
  if (status != Status::graded && status != Status::build_error) return std::nullopt;
  Points sum = 0;
  for (const TestResult& test : tests) sum += test.score;
  return sum;
}

Grade student_copy(Grade grade, bool reveal) {
  const auto is_secret = [&](const TestResult& test) {
    return test.visibility == Visibility::hidden || (test.visibility != Visibility::visible && !reveal);
  };
  for (const TestResult& test : grade.tests) grade.max_score -= is_secret(test) ? test.max_score : 0;
  if (std::erase_if(grade.tests, is_secret) > 0)
    grade.notes.emplace_back("Hidden tests are left out here, and out of this score.");
  return grade;
}

}  // namespace arena
