// A league of version 1.2 had league.json, versions/ and a run.db for each edition in place of a record. No
// other code knows of those. They stay as they are, until league.json is exported.
#pragma once

#include "base/text/reporter.hpp"
#include "league/history.hpp"

namespace arena::league {

// Fills an empty record with all but the games. A league.json that is missing, damaged, another league's or
// more than one edition behind is an InputError.
void migrate_league(const Record& record);

// Adds the games of those finished editions that the stored record lacks, each whole or not at all.
void migrate_editions(const Record& record, int finished, Reporter& reporter);

// Adds the files of those versions that could not be read at first, or warns that they still cannot.
void migrate_lost_versions(const Record& record, History& history, Reporter& reporter);

}  // namespace arena::league
