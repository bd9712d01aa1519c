// A grading folder and its decisions go by ids, but students come and go between downloads, and a platform
// may give one's id to another.
#pragma once

#include "grading/adjustments/decisions.hpp"
#include "grading/store/grading_record.hpp"
#include "platforms/gradebook.hpp"

namespace arena {

// Those who have an id today.
struct Attendance {
  const Download& download;
  const RosterMatch& match;  // empty without a gradebook
};

// Refuses a decision that was, or may have been, written for someone who had its id in that grading. Gives
// the ids that have changed since.
NewIds require_same_people(const GradingRecord& record, const Attendance& now, const Decisions& decisions);

// Afterwards, what is known under each id is of the person who has it now. Gives how many have a new one.
// Refuses to give away the id of a student who would then have no row.
std::int64_t follow_people(GradingRecord& record, const Attendance& now, const Decisions& decisions);

// Until a student hands something in, their id is the gradebook's, which may not be the download's.
void follow_gradebook(GradingRecord& record, const Attendance& now);

// For a grading that cannot tell who is in which group, and so would lose their rows or overwrite others'.
void require_groups_again(const GradingRecord& record, const std::string& what_is_lacking);

// The students whom the folder has graded and the download lacks. Unless it is only a part of the class,
// they are marked as absent, and have the work that was graded.
std::vector<Submission> absentees(const GradingRecord& record, const Attendance& now,
                                  const Decisions& decisions, bool is_a_part);

}  // namespace arena
