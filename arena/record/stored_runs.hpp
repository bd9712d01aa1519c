// The runs of a league's editions. The record has each pairing once, and a run lists those that it has.
#pragma once

#include "base/text/reporter.hpp"
#include "record/record.hpp"
#include "tournament/tournament.hpp"

namespace arena {

using StoredRun = std::int64_t;  // from 1; 0 is none

// Adds a run, finished or not, in one transaction. The record must be stored, and in no transaction itself.
StoredRun store_run(const Record& record, const Database& run, int edition);

StoredRun last_run_of(const Record& record, int edition);
StoredRun last_run_with_settings(const Record& record, const Tournament& tournament, Reporter& reporter);

// To be read as the database of open_run is. `folder` is the record's.
Database open_stored_run(const fs::path& folder, StoredRun run, bool thoroughly = false);

// Makes a run in `folder` that can be resumed and then stored. It has the results of the earlier one's
// pairings, whose games stay in the record. An entrant of `next` that has gone back to an older version gets
// that one's pairings instead, so that it cannot try its luck twice.
void continue_stored_run(const Record& record, StoredRun earlier, const Tournament& next,
                         const fs::path& folder, Reporter& reporter);

}  // namespace arena
