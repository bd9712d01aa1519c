#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace arena {

// Hundredths of a point, so that sums are exact.
using Points = std::int64_t;
std::string format_points(Points points);  // "12.5"
inline double as_number(Points points) { return static_cast<double>(points) / 100; }

enum class Visibility { visible, hidden, after_due_date, after_published };
inline const std::vector<std::string> visibility_names{"visible", "hidden", "after_due_date",
                                                       "after_published"};

enum class Status { graded, build_error, needs_review, missing, arena_error };
inline const std::vector<std::string> status_names{"graded", "build_error", "needs_review", "missing",
                                                   "arena_error"};

struct TestResult {
  std::string name;
  Points score = 0;
  Points max_score = 0;
  bool passed = false;
  Visibility visibility = Visibility::visible;
  std::string output;  // printable lines
};

// One student's row.
struct Grade {
  std::string id, name;
  Status status = Status::graded;
  std::string reason;  // for any status but graded
  Points max_score = 0;
  std::vector<TestResult> tests;
  std::optional<bool> late;  // none if the platform does not say
  std::vector<std::string> notes;

  // What it was made from and with.
  std::string submission_hash, rubric_hash, compiler;

  std::string advice{};  // printable lines about the bot, which cost no points

  const std::string& status_name() const { return status_names[static_cast<std::size_t>(status)]; }
  std::optional<Points> score() const;
};

// Without the tests that a student may not see, which then count in neither score nor max_score.
// `reveal` counts those that wait for the due date or for publication as visible.
Grade student_copy(Grade grade, bool reveal);

}  // namespace arena
