// Who is in a class this time: the download's students, and those whom only the gradebook or the record has.
#pragma once

#include "grading/people.hpp"

namespace arena {

// Makes the download the class: with those whom it lacks, and without those who have left. Enrols them all.
RosterMatch call_roll(GradingRecord& record, const Decisions& decisions, bool is_a_part,
                      const std::optional<Gradebook>& gradebook, Download& download);

// Refuses --only where the rows that it would keep no longer fit.
void require_rows_to_keep(const GradingRecord& record, const Rubric& rubric, const Decisions& decisions,
                          const std::set<std::string>& only, const RosterMatch& match);

// Adds a row for each student of the gradebook who has no submission, and matches it too.
void add_roster(RosterMatch& match, const Rubric& rubric, std::vector<Grade>& grades, Reporter& reporter);

// Adds those that the last grading had. One with a score that a person gave stays in any case.
void keep_missing_rows(const GradingRecord& record, const Rubric& rubric, const Decisions& decisions,
                       const RosterMatch& match, bool keeps_all, std::vector<Grade>& grades);

// A row for each student on a site's roster who has handed nothing in, under the site's id. This comes before
// add_roster(), and takes their places in the gradebook from it.
void add_sites_roster(const Download& download, const std::optional<Gradebook>& gradebook,
                      const Rubric& rubric, const Decisions& decisions, RosterMatch& match,
                      std::vector<Grade>& grades);

}  // namespace arena
