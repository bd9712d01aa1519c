#pragma once

#include <string>

#include "grading/rubric.hpp"

// Gradescope: the zip that an instructor uploads, and what that zip runs for each submission.
namespace arena {

// Holds setup.sh, run_autograder, the rubric with all that it names, and the arena: its programs, their
// libraries, and its source.
std::string autograder_zip(const Rubric& rubric, Duration platform_limit);

// Writes a valid `results` at once, and the real one no later than `time_limit` from now, not counting
// pauses.
Grade autograde(const fs::path& rubric_file, const fs::path& submission, const fs::path& results,
                Duration time_limit, const Protections& protections, Exposure exposure, Reporter& reporter);

// Refuses a column that would show the result of a test that is not visible.
void require_public_leaderboard(const Rubric& rubric);

}  // namespace arena
