#pragma once

#include <set>
#include <string>
#include <vector>

#include "grading/adjustments/decisions.hpp"
#include "grading/grading_folder.hpp"
#include "platforms/gradebook.hpp"

namespace arena {

struct ClassJob {
  Rubric& rubric;  // its opponents are prepared here
  BotFactory& factory;
  GradingFolder& folder;
  const Decisions& decisions;
  std::set<std::string> only;  // if any, these are graded afresh, and the others keep the rows that they have
  int jobs = 1;
};

struct GradedClass {
  std::vector<Grade> grades;
  bool arena_failed = false;  // to grade, rank or store some student this time
  RosterMatch match;
};

// One row for each submission, whatever becomes of the others, and for each student of the gradebook or the
// folder who has none, unless they are withdrawn. Rows that the folder already has for the same sources,
// rubric and compiler are kept.
GradedClass grade_class(const ClassJob& job, Download& download, const std::optional<Gradebook>& gradebook);

// A bot in a language that the rubric does not accept needs review.
void refuse_other_languages(const Rubric& rubric, Submission& submission);

// A submission's row before any test has run; final if it needs review.
Grade blank_grade(const Rubric& rubric, const Submission& submission);

void blame_arena(Grade& grade, const std::string& reason);

}  // namespace arena
