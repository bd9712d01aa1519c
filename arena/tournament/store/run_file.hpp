// The store keeps a run in one SQLite file, and all SQL is written here: the tournament, its games, and the
// queries that give results. This header opens, creates and merges such files, and stores their tournament.
#pragma once

#include <functional>
#include <vector>

#include "tournament/store/database.hpp"
#include "tournament/tournament.hpp"

namespace arena {

// "Aren". Raise the version only with a migration from every earlier one. docs/reference/runs.md describes
// the schema.
constexpr Schema run_schema{0x4172656E, 3};

// What the view counted_pairings holds.
constexpr auto counted_pairings = R"(SELECT * FROM pairings
  WHERE first NOT IN (SELECT id FROM entrants WHERE withdrawn)
    AND second NOT IN (SELECT id FROM entrants WHERE withdrawn))";

inline fs::path run_file(const fs::path& folder) { return folder / "run.db"; }
bool holds_run(const fs::path& folder);

// For reading: a run of any version has the present schema in it, and its file stays as it is. Refuses a
// folder without a run, and what Database::open does.
Database open_run(const fs::path& folder, bool thoroughly);

// The same for the holder of the folder's lock. The file itself gets the present schema.
Database open_run_to_write(const fs::path& folder);

// A run has its entrants' names, output and sources, so all of it is for its owner alone. A folder that is
// there already may have other uses, and so keeps its own mode.
void make_run_folder(const fs::path& folder);
inline fs::path uploads_folder(const fs::path& folder) { return folder / "uploads"; }
inline fs::path report_file(const fs::path& folder) { return folder / "report.html"; }

// Of a game that is not built in. The arena never runs this copy unasked: it is for the day when the game has
// changed and the cache is gone.
void keep_copy_of(const Game& game, const fs::path& folder);
std::optional<fs::path> copied_game_of(const Database& run);  // where that copy belongs

// Stores the tournament under another name, has the rest filled in, and only then puts it in place: a crash
// leaves a whole run or none. Gives the folder's lock.
Descriptor create_run(const fs::path& folder, const Tournament& tournament,
                      const std::function<void(const Database&)>& fill);

void refuse_existing_run(const fs::path& folder);

// The shards of one merge. It refuses a repeated or missing one by name.
struct ShardRoll {
  void add(Shard shard, const fs::path& folder);
  void require_all(int count) const;

  std::map<int, fs::path> folders;  // by index
};

using RunOpener = Database (*)(const fs::path& folder, bool thoroughly);

// Joins all the finished shards of one run, in any order, into an ordinary run in `out`.
// Missing, repeated, unfinished and foreign shards are refused by name, and then nothing is written.
void merge_shards(const std::vector<fs::path>& folders, RunOpener open, const fs::path& out);

// Copies the games of a merged run, which must be of this tournament, into a shard that goes on from it.
void copy_earlier_rounds(const fs::path& folder, const Tournament& tournament, const Database& shard);

// The tables that describe a run: run, entrants, rejected, draws and sittings. Writers need a transaction.

void write_tournament(const Database& database, const Tournament& tournament);

// For a change in the number of games in a pairing, on which their ids depend.
void renumber_games(const Database& database, std::int64_t before, std::int64_t after);

// Refuses a run of a game that this user does not have.
const Game& load_game_of(const Database& database);

// Its bots have their source, hash and fault, but no program.
Tournament load_tournament(const Database& database);

void record_sitting(const Database& database, const Protections& protections);

// Those that held every time that the run was played.
Protections load_protections(const Database& database);

}  // namespace arena
