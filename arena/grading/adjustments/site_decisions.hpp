#pragma once

// What the staff have recorded on a site. Each entry is for one student, and its `for_submission` is the
// number of the upload that counted when it was saved.

#include "grading/adjustments/decisions.hpp"
#include "grading/store/grading_record.hpp"
#include "platforms/site_folder.hpp"

namespace arena {

// The team's last upload, unless a decision for one of its members names another of theirs. Null if it has
// none.
const Receipt* counted_upload(const SiteFolder& site, const std::string& team,
                              const std::map<std::string, Decision>& decisions);

// Beneath those of the adjustments file. Whoever has left the roster is withdrawn.
void add_sites_decisions(const SiteFolder& site, const Rubric& rubric, const GradingRecord& record,
                         Decisions& decisions);

Download read_sites_class(const SiteFolder& site, const Rubric& rubric, const Decisions& decisions);

}  // namespace arena
