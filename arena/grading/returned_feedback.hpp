// What goes back to the course platform, which may show one student's file, or give their mark, to a group.
#pragma once

#include "grading/rubric.hpp"
#include "platforms/gradebook.hpp"

namespace arena {

struct FeedbackZip {
  std::string bytes;
  std::string platform;               // that takes it, if any
  std::vector<std::string> warnings;  // of those whom it does not reach
};

// In the layout that the students' platform takes back in one upload. Without a gradebook, its platform and
// `match` are empty.
FeedbackZip feedback_zip(const Rubric& rubric, const std::vector<Grade>& grades, bool reveal,
                         const std::string& gradebooks_platform, const RosterMatch& match);

// By default, Canvas saves one member's grade for the whole group. Flags the students to whom it could so
// give another's, and gives their ids.
std::set<std::string> hold_back_groups(const RosterMatch& match, std::vector<Grade>& grades);

}  // namespace arena
