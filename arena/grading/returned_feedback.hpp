#pragma once

#include "grading/rubric.hpp"
#include "platforms/gradebook.hpp"

namespace arena {

struct FeedbackZip {
  std::string bytes;
  std::vector<std::string> warnings;  // of those whom it does not reach
};

// In the layout that the students' platform takes back in one upload. Without a gradebook, its platform and
// `match` are empty.
FeedbackZip feedback_zip(const Rubric& rubric, const std::vector<Grade>& grades, bool reveal,
                         const std::string& gradebooks_platform, const RosterMatch& match);

}  // namespace arena
