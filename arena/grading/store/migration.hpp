// Grading folders of versions 1.0 to 1.2 had files of JSON in place of a record. No other code knows of
// those.
#pragma once

#include "grading/store/grading_record.hpp"

namespace arena {

bool holds_older_grading(const fs::path& folder);
bool is_of_older_grading(const std::string& name);  // of an entry in its folder, which no grading writes now

// Fills an empty record from its folder's files, which stay as they are. Damage that would lose a decision's
// upload or a test's cases is an InputError. `grades` is its grades.json, as stored_json gives it.
void migrate_grading(GradingRecord& grading, const Json& grades);

}  // namespace arena
