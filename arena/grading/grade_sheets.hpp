#pragma once

#include <string>
#include <vector>

#include "grading/rubric.hpp"

// Grades as text, for people, spreadsheets and build servers.
namespace arena {

// Every test that `grade` holds: give it a student_copy for a student.
std::string feedback_text(const std::string& title, const Grade& grade);
std::string feedback_without_score(const std::string& title, const Grade& grade);

// Its parts, for `arena check`.
std::string result_line(const TestResult& test, bool has_colour);
std::string remarks_for_student(const Grade& grade, std::size_t width);
std::string score_line(const Grade& grade);

std::string grades_table(const std::vector<Grade>& grades, bool has_colour);
std::string grades_csv(const Rubric& rubric, const std::vector<Grade>& grades);
std::string grades_junit(const Rubric& rubric, const std::vector<Grade>& grades);

}  // namespace arena
