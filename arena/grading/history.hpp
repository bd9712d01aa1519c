#pragma once

#include "grading/grading_folder.hpp"

namespace arena {

// Lists the marks that differ from those of the folder's last grading, and adds them to its history.csv.
// Call it before the results are written: it keeps the old grades.json in history/.
void record_changes(const GradingFolder& folder, const std::vector<Grade>& grades, bool fills_gradebook);

}  // namespace arena
