#include "tournament/store/run_file.hpp"

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "plugins/catalog.hpp"

namespace arena {
namespace {

constexpr int application_id = 0x4172656E;  // "Aren"

// A new run is made as version 1, and migrated.
constexpr const char* first_schema = R"(
CREATE TABLE run (
  title TEXT NOT NULL, game TEXT NOT NULL, seed INTEGER NOT NULL, repeat INTEGER NOT NULL,
  games_per_pairing INTEGER NOT NULL, rules TEXT NOT NULL, limits TEXT NOT NULL, gauntlet INTEGER NOT NULL,
  shard_index INTEGER NOT NULL, shard_count INTEGER NOT NULL);
CREATE TABLE sittings (
  started TEXT NOT NULL, arena_version TEXT NOT NULL, sandbox INTEGER NOT NULL, seccomp INTEGER NOT NULL,
  landlock INTEGER NOT NULL, separate_user INTEGER NOT NULL, fair_clock INTEGER NOT NULL);
CREATE TABLE entrants (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, author TEXT NOT NULL, challenger INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL, plan TEXT, source TEXT, hash TEXT, fault_kind TEXT, fault_cause TEXT,
  fault_output TEXT);
CREATE TABLE rejected (file TEXT NOT NULL, line INTEGER NOT NULL, reason TEXT NOT NULL);
CREATE TABLE pairings (
  id INTEGER PRIMARY KEY, first INTEGER NOT NULL, second INTEGER NOT NULL, first_wins INTEGER NOT NULL,
  second_wins INTEGER NOT NULL, ties INTEGER NOT NULL, evidence INTEGER NOT NULL,
  first_calls INTEGER NOT NULL, first_total_ns INTEGER NOT NULL, first_slowest_ns INTEGER NOT NULL,
  second_calls INTEGER NOT NULL, second_total_ns INTEGER NOT NULL, second_slowest_ns INTEGER NOT NULL);
CREATE TABLE games (
  id INTEGER PRIMARY KEY, pairing INTEGER NOT NULL, setup TEXT NOT NULL, result TEXT NOT NULL,
  moves TEXT NOT NULL);
CREATE TABLE faults (
  game INTEGER NOT NULL, side INTEGER NOT NULL, pairing INTEGER NOT NULL, entrant INTEGER NOT NULL,
  kind TEXT NOT NULL, cause TEXT NOT NULL, call TEXT NOT NULL, output TEXT NOT NULL,
  earlier_games INTEGER NOT NULL, PRIMARY KEY (game, side)) WITHOUT ROWID;
CREATE TABLE output (
  game INTEGER NOT NULL, side INTEGER NOT NULL, call INTEGER NOT NULL, piece INTEGER NOT NULL,
  text TEXT NOT NULL, PRIMARY KEY (game, side, piece));
CREATE VIEW counted_pairings AS SELECT * FROM pairings
  WHERE first NOT IN (SELECT id FROM entrants WHERE withdrawn)
    AND second NOT IN (SELECT id FROM entrants WHERE withdrawn);
)";

constexpr const char* second_schema = R"(
CREATE TABLE IF NOT EXISTS fault_lines (
  game INTEGER NOT NULL, side INTEGER NOT NULL, place TEXT NOT NULL, code TEXT NOT NULL,
  PRIMARY KEY (game, side) ON CONFLICT REPLACE) WITHOUT ROWID;
ALTER TABLE run ADD COLUMN format TEXT NOT NULL DEFAULT 'round_robin';
ALTER TABLE run ADD COLUMN rounds INTEGER NOT NULL DEFAULT 1;
ALTER TABLE run ADD COLUMN started_in TEXT NOT NULL DEFAULT '';
ALTER TABLE entrants ADD COLUMN seeding INTEGER NOT NULL DEFAULT 0;
UPDATE run SET format = 'gauntlet' WHERE gauntlet;
PRAGMA user_version = 2)";

constexpr const char* third_schema = R"(
CREATE TABLE draws (draw INTEGER PRIMARY KEY, rules TEXT NOT NULL);
ALTER TABLE pairings ADD COLUMN draw INTEGER;
ALTER TABLE run ADD COLUMN common_seeds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE run ADD COLUMN until_decided INTEGER NOT NULL DEFAULT 0;
ALTER TABLE run ADD COLUMN lots INTEGER;
ALTER TABLE run ADD COLUMN lowest_bye INTEGER NOT NULL DEFAULT 0;
PRAGMA user_version = 3)";

}  // namespace

bool holds_run(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(run_file(folder), ignored));
}

Database open_run(const fs::path& folder, bool thoroughly) {
  if (!holds_run(folder)) throw InputError(folder.string() + ": this is not a run folder: it has no run.db");
  Database database(run_file(folder));
  const std::int64_t version = schema_of(database);
  if (version < 1 || database.single_integer("PRAGMA application_id") != application_id) {
    database.fail_as_damaged("it lacks the arena's marks");
  }
  if (version > run_schema_version) {
    throw RunFromNewerArena(
        fmt::format("{}: this run is from a newer arena (schema version {}; this one reads up to {}). "
                    "It was left as it is; upgrade the arena to open it.",
                    database.file().string(), version, run_schema_version));
  }
  if (thoroughly) {
    Statement check = database.prepare("PRAGMA quick_check(1)");
    if (check.next() && check.text(0) != "ok") database.fail_as_damaged("its pages do not fit together");
  }
  // A rollback journal, unlike WAL, is safe on a cluster's network file system.
  database.execute("PRAGMA synchronous = NORMAL");
  return database;
}

void make_run_folder(const fs::path& folder) {
  if (std::error_code absent; !fs::exists(folder, absent)) make_private_folder(folder);
}

void close_old_run(const Database& database, const Game& game) {
  if (schema_of(database) >= 3) return;
  const fs::path folder = database.file().parent_path();
  std::vector parts{database.file(), uploads_folder(folder), report_file(folder)};
  if (!game.hash().empty()) parts.push_back(folder / game.id());
  std::error_code absent_or_anothers;
  for (const fs::path& part : parts)
    fs::permissions(part, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                    absent_or_anothers);
}

Descriptor create_run(const fs::path& folder, const Tournament& tournament,
                      const std::function<void(const Database&)>& fill) {
  make_run_folder(folder);
  Descriptor lock = lock_folder(folder);
  refuse_existing_run(folder);
  // The arena never runs this copy unasked. It is for the day when the game has changed and the cache is
  // gone.
  if (const Game& game = *tournament.game; !game.hash().empty()) {
    make_private_folder(folder / game.id());
    copy_game(game.kit(), folder / game.id());
  }
  const fs::path draft = folder / "run.draft";
  std::error_code ignored;
  // The journal of a run that was deleted must not be played back into this one.
  fs::remove(folder / "run.db-journal", ignored);
  try {
    write_file(draft, "", for_owner_only);
    const Database database(draft);
    database.execute(
        fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = {};"
                    "PRAGMA user_version = 1; {} COMMIT;",
                    application_id, first_schema)
            .c_str());
    database.execute("BEGIN");
    migrate_run(database);
    write_tournament(database, tournament);
    database.execute("COMMIT");
    fill(database);
    flush_to_disk(draft);
  } catch (...) {
    fs::remove(draft, ignored);
    throw;
  }
  fs::rename(draft, run_file(folder));
  return lock;
}

std::int64_t schema_of(const Database& database, std::string_view schema) {
  return database.single_integer(fmt::format("PRAGMA {}.user_version", schema));
}

void migrate_run(const Database& database) {
  if (schema_of(database) == 1) database.execute(second_schema);
  if (schema_of(database) == 2) database.execute(third_schema);
}

bool has_fault_lines(const Database& database, std::string_view schema) {
  return database.single_integer(
             fmt::format("SELECT count(*) FROM {}.sqlite_master WHERE name = 'fault_lines'", schema)) > 0;
}

void refuse_existing_run(const fs::path& folder) {
  if (!holds_run(folder)) return;
  throw InputError(folder.string() +
                   ": this folder already holds a run, which is never overwritten. "
                   "Choose another folder, or go on with it by `arena run --resume`.");
}

}  // namespace arena
