#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/rubric.hpp"

namespace arena {

// The output of `grade` and `check`, and grades.json.
std::string grades_json(const Rubric& rubric, const Protections& protections,
                        const std::vector<Grade>& grades);

std::optional<std::vector<Grade>> parse_grades(const Json& all);  // nothing if it is damaged

// A finished student's row, kept so that a grading can go on where it stopped. `basis` is a hash of all
// that the row's games depend on.
struct SavedGrade {
  std::string basis;
  Grade grade;
};
std::string saved_grade_json(const SavedGrade& saved);
std::optional<SavedGrade> parse_saved_grade(const Json& saved);  // nothing if it is damaged

// Gradescope's results.json.
std::string gradescope_json(const Grade& grade, Duration elapsed);

}  // namespace arena
