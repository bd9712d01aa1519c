// The last lines of a grading: what the instructor must do now.
#pragma once

#include "grading/rubric.hpp"
#include "platforms/gradebook.hpp"

namespace arena {

void tell_who_needs_attention(const std::vector<Grade>& grades, const fs::path& adjustments,
                              Reporter& reporter);

// `last_worksheet` is the edition of the one that was filled in before this grading, if any.
void tell_how_to_upload(const Gradebook& gradebook, const Rubric& rubric, const fs::path& out, bool takes_zip,
                        const std::string& last_worksheet, Reporter& reporter);

}  // namespace arena
