// The store keeps a run in one SQLite file, and all SQL is written here: the tournament, its games, and the
// queries that give results. This header opens, creates and merges such files, and stores their tournament.
#pragma once

#include <functional>
#include <vector>

#include "base/system/errors.hpp"
#include "tournament/store/database.hpp"
#include "tournament/tournament.hpp"

namespace arena {

// Raise it only with a migration from every earlier version. docs/reference/runs.md describes the schema.
constexpr int run_schema_version = 3;

inline fs::path run_file(const fs::path& folder) { return folder / "run.db"; }
bool holds_run(const fs::path& folder);

// Unlike damage, this is no reason to do without the run.
class RunFromNewerArena : public InputError {
 public:
  using InputError::InputError;
};

// Refuses a folder without a run, and a damaged or newer database, leaving it untouched. `thoroughly`
// reads every page first.
Database open_run(const fs::path& folder, bool thoroughly);

// A run has its entrants' names, output and sources, so all of it is for its owner alone. A folder that is
// there already may have other uses, and so keeps its own mode.
void make_run_folder(const fs::path& folder);
inline fs::path uploads_folder(const fs::path& folder) { return folder / "uploads"; }
inline fs::path report_file(const fs::path& folder) { return folder / "report.html"; }

// Takes other users' rights from the files of a run from before schema 3, which were made by the umask.
void close_old_run(const Database& database, const Game& game);

// Stores the tournament under another name, has the rest filled in, and only then puts it in place: a crash
// leaves a whole run or none. Gives the folder's lock.
Descriptor create_run(const fs::path& folder, const Tournament& tournament,
                      const std::function<void(const Database&)>& fill);

// Brings a run to the present schema, within a transaction. Only one that is to be written needs it.
void migrate_run(const Database& database);
std::int64_t schema_of(const Database& database, std::string_view schema = "main");
bool has_fault_lines(const Database& database, std::string_view schema = "main");

void refuse_existing_run(const fs::path& folder);

// Joins all the finished shards of one run, in any order, into an ordinary run in `out`.
// Missing, repeated, unfinished and foreign shards are refused by name, and then nothing is written.
void merge_shards(const std::vector<fs::path>& folders, const fs::path& out);

// Copies the games of a merged run, which must be of this tournament, into a shard that goes on from it.
void copy_earlier_rounds(const fs::path& folder, const Tournament& tournament, const Database& shard);

// The tables that describe a run: run, entrants, rejected, draws and sittings. Writers need a transaction.

void write_tournament(const Database& database, const Tournament& tournament);

// Refuses a run of a game that this user does not have.
const Game& load_game_of(const Database& database);

// Its bots have their source, hash and fault, but no program.
Tournament load_tournament(const Database& database);

void record_sitting(const Database& database, const Protections& protections);

// Those that held every time that the run was played.
Protections load_protections(const Database& database);

}  // namespace arena
