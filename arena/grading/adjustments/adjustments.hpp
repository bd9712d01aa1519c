#pragma once

#include "grading/adjustments/decisions.hpp"
#include "grading/store/grading_record.hpp"
#include "platforms/gradebook.hpp"

// Decisions take effect in two steps: on what is graded, before any game, and on the rows, after them.
namespace arena {

// Who may be named, apart from those in the download.
struct Roll {
  std::optional<std::vector<RosterEntry>> without_submission;  // if there is a gradebook
  std::map<std::string, std::string> gradebook_ids;            // by the download's
};

// Refuses an unknown id or file with its line, and applies `same_as` and `use`.
void settle_submissions(const Decisions& decisions, const Roll& roll, const GradingRecord& record,
                        Download& download, Reporter& reporter);

// Makes each row final, or says in its `attention` what a person must still decide. Enrols its student, and
// notes what each decision was made for.
void adjust_grades(const Decisions& decisions, const Rubric& rubric, const RosterMatch& match,
                   GradingRecord& record, std::vector<Grade>& grades, Reporter& reporter);

}  // namespace arena
