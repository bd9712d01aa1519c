#pragma once

#include "grading/rubric.hpp"

namespace arena {

// A handout's page for students, in Markdown. Of hidden tests it tells only what they are worth together.
std::string instructions(const Rubric& rubric, const std::vector<std::string>& starters);

}  // namespace arena
