// The files that a league writes from its record.
#pragma once

#include "base/text/reporter.hpp"
#include "league/history.hpp"
#include "record/stored_runs.hpp"
#include "tournament/store/results.hpp"

namespace arena::league {

// Writes the league.json of a league's folder, or of an edition's.
void export_history(const History& history, const fs::path& folder);

// Null if it is absent or damaged. One from a newer arena is an InputError.
Json read_history_file(const fs::path& file);

// Refuses a record that is older than the folder's league.json, or another league's.
void require_record_of_exports(const History& history, const fs::path& folder);

// Writes those folders of versions/ that are missing.
void export_versions(const Record& record, const History& history, Reporter& reporter);

// Removes the pages of these ids, and the list that names them, so that none can reach whoever has the id
// now.
void withdraw_pages(const fs::path& folder, const std::vector<std::string>& ids);

// By the name of each entrant that takes part. No two are alike.
using PublicNames = std::map<std::string, std::string>;
PublicNames public_names_of(const History& history, const Tournament& tournament, bool has_real_names);

// The private page of one entrant in a finished edition.
std::string private_html(const fs::path& folder, int edition, const PublicNames& names,
                         const std::string& entrant);

// public/, private/ and students.csv, for the history's last edition.
void write_pages(const fs::path& folder, const History& history, int compared_edition, StoredRun run,
                 const Tournament& tournament, const Results& results, const PublicNames& names, int jobs);

}  // namespace arena::league
