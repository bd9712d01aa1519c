#pragma once

#include <string>
#include <vector>

#include "grading/rubric.hpp"

namespace arena {

// The output of `grade` and `check`, and grades.json.
std::string grades_json(const Rubric& rubric, const Protections& protections,
                        const std::vector<Grade>& grades);

// One of its rows.
Json student_json(const Grade& grade);

// Gradescope's results.json.
std::string gradescope_json(const Grade& grade, Duration elapsed);

}  // namespace arena
