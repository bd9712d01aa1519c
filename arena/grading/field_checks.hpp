#pragma once

#include "grading/rubric.hpp"

// The checks of any game that are played against fixed opponents. Those that are bots join the rubric's.
namespace arena {

std::function<Finding(TestRun&)> read_no_faults(const CheckSettings& settings, Rubric& rubric);
std::function<Finding(TestRun&)> read_score_share(const CheckSettings& settings, Rubric& rubric);

}  // namespace arena
