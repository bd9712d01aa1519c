// The files of a grading folder that come from its record alone.
#pragma once

#include "grading/store/grading_record.hpp"
#include "record/staging.hpp"

namespace arena {

// sources/ has each student's latest, and history/uploads/ all of them.
void export_sources(const GradingRecord& record, Staging& staging);

// history.csv, and the files of history/ that it names.
void export_history(const GradingRecord& record, Staging& staging);

// A name in history/ that neither the folder nor its record has.
std::string new_history_name(const GradingRecord& record, const std::string& stem,
                             const std::string& extension);

}  // namespace arena
