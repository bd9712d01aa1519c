#pragma once

#include <algorithm>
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
inline const std::string& name_of(Status status) { return status_names[static_cast<std::size_t>(status)]; }

// Of a name that was stored. An unknown one is std::out_of_range.
template <class Enum>
Enum enum_named(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::out_of_range("unknown name");
  return static_cast<Enum>(found - names.begin());
}

struct TestResult {
  std::string name;
  Points score = 0;
  Points max_score = 0;
  bool passed = false;
  Visibility visibility = Visibility::visible;
  std::string summary{};  // printable lines
  std::string detail{};   // more of them, about a failure, which other tests may share

  // What the credit is a share of, so that other points need no new games.
  std::int64_t cases_passed = 0;
  std::int64_t cases = 1;

  bool is_manual = false;
  bool awaits_points = false;  // from a person, or until the staff mend the test
  std::string doubt{};         // what the staff should look at; never shown to the student

  std::string coverage{};  // what exactly was tried, which comes last

  // These are never stored.
  std::optional<std::pair<std::string, Figure>> leaderboard{};  // with its column
  bool shows_a_fault = false;

  std::string output() const;
  bool is_void() const { return awaits_points && !is_manual; }
};

// Why the row of a void test has no score.
std::string no_mark_reason(const TestResult& test);

// A line of the sum that leads from what was earned to the final score.
struct Adjustment {
  std::string kind;  // "late", or a key of the adjustments file
  Points points = 0;
  std::string words;
  Points penalty = 0;                  // in full, which may be more than there was to take
  bool is_among_hidden_tests = false;  // and so is told by the visible ones alone

  std::string reason() const;
  bool operator==(const Adjustment&) const = default;
};

inline std::string name_with_id(const std::string& name, const std::string& id) {
  return name == id ? id : name + " (" + id + ')';
}

struct Concern {
  std::string cause;  // a heading, under which those of a class are grouped
  std::string words;  // with what to do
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
  Provenance provenance{};
  std::vector<std::string> build_notes{};  // among the notes

  // What adjusting replaced.
  struct Unadjusted {
    Status status;
    std::string reason;
    std::optional<bool> late;
  };
  std::optional<Unadjusted> unadjusted{};
  std::vector<Adjustment> adjustments{};
  // What the instructor should look at, and the files between which they must choose. No student sees these.
  std::vector<Concern> attention{};
  std::vector<SourceFile> candidates{};

  const std::string& status_name() const { return name_of(status); }
  std::optional<Points> earned() const;  // in the tests, if they could run
  std::optional<Points> score() const;   // the final one, if there is one yet
  std::string who() const { return name_with_id(name, id); }
};

Grade without_adjustments(Grade grade);

// Without the tests that a student may not see, which then count in neither score nor max_score, unless a
// person has set the score. `reveal` counts those that wait for the due date or for publication as visible.
Grade student_copy(Grade grade, bool reveal);

}  // namespace arena
