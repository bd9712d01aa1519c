#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platforms/submissions.hpp"
#include "referee/check.hpp"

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

  // What the credit is a share of, so that other points need no new games.
  std::int64_t cases_passed = 0;
  std::int64_t cases = 1;

  bool is_manual = false;
  bool awaits_points = false;  // from a person, or until the staff mend the test
  std::string doubt{};         // what the staff should look at; never shown to the student

  std::optional<std::pair<std::string, Figure>> leaderboard{};  // with its column; never stored

  bool is_void() const { return awaits_points && !is_manual; }
};

// Why the row of a void test has no score.
std::string no_mark_reason(const TestResult& test);

// A line of the sum that leads from what was earned to the final score.
struct Adjustment {
  std::string kind;  // "late", or a key of the adjustments file
  Points points = 0;
  std::string reason;

  bool operator==(const Adjustment&) const = default;
};

// How the reason of a penalty ends that is larger than what was earned.
constexpr auto as_far_as_earned = ", as far as they were earned";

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
  Provenance provenance{};

  // What adjusting replaced, so that it can be done afresh.
  struct Unadjusted {
    Status status;
    std::string reason;
    std::optional<bool> late;
  };
  std::optional<Unadjusted> unadjusted{};
  std::vector<Adjustment> adjustments{};
  std::vector<std::string> attention{};  // what the instructor should look at; never shown to the student

  const std::string& status_name() const { return status_names[static_cast<std::size_t>(status)]; }
  std::optional<Points> earned() const;  // in the tests, if they could run
  std::optional<Points> score() const;   // the final one, if there is one yet
  std::string who() const { return name == id ? id : name + " (" + id + ')'; }
};

Grade without_adjustments(Grade grade);

// Without the tests that a student may not see, which then count in neither score nor max_score, unless a
// person has set the score. `reveal` counts those that wait for the due date or for publication as visible.
Grade student_copy(Grade grade, bool reveal);

}  // namespace arena
