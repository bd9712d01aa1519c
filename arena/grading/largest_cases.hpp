#pragma once

#include <map>

#include "grading/rubric.hpp"

namespace arena {

// For each number of a game's cases, such as "`cakes`", a bound that no test of the rubric passes. What comes
// from the rules of a hidden test is rounded up, so that it tells no case.
std::map<std::string, std::int64_t> largest_cases(const Rubric& rubric);

}  // namespace arena
