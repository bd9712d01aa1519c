#include "tournament/store/run_file.hpp"

#include "base/system/errors.hpp"
#include "plugins/catalog.hpp"
#include "tournament/store/migration.hpp"

namespace arena {
namespace {

constexpr auto run_tables = R"(
CREATE TABLE run (
  title TEXT NOT NULL, game TEXT NOT NULL, seed INTEGER NOT NULL, repeat INTEGER NOT NULL,
  games_per_pairing INTEGER NOT NULL, rules TEXT NOT NULL, limits TEXT NOT NULL, gauntlet INTEGER NOT NULL,
  shard_index INTEGER NOT NULL, shard_count INTEGER NOT NULL, format TEXT NOT NULL, rounds INTEGER NOT NULL,
  started_in TEXT NOT NULL, common_seeds INTEGER NOT NULL, until_decided INTEGER NOT NULL, lots INTEGER,
  lowest_bye INTEGER NOT NULL, random_moves INTEGER NOT NULL, own_title INTEGER NOT NULL,
  rank_by TEXT NOT NULL, tables TEXT);
CREATE TABLE sittings (
  started TEXT NOT NULL, arena_version TEXT NOT NULL, sandbox INTEGER NOT NULL, seccomp INTEGER NOT NULL,
  landlock INTEGER NOT NULL, separate_user INTEGER NOT NULL, fair_clock INTEGER NOT NULL);
CREATE TABLE entrants (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, author TEXT NOT NULL, challenger INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL, plan TEXT, source TEXT, hash TEXT, fault_kind TEXT, fault_cause TEXT,
  fault_output TEXT, seeding INTEGER NOT NULL, limits TEXT, benchmark INTEGER NOT NULL, climbs INTEGER NOT NULL);
CREATE TABLE rejected (file TEXT NOT NULL, line INTEGER NOT NULL, reason TEXT NOT NULL);
CREATE TABLE draws (draw INTEGER PRIMARY KEY, rules TEXT NOT NULL, further INTEGER);
CREATE TABLE pairings (
  id INTEGER PRIMARY KEY, first INTEGER NOT NULL, second INTEGER NOT NULL, first_wins INTEGER NOT NULL,
  second_wins INTEGER NOT NULL, ties INTEGER NOT NULL, evidence INTEGER NOT NULL,
  first_calls INTEGER NOT NULL, first_total_ns INTEGER NOT NULL, first_slowest_ns INTEGER NOT NULL,
  second_calls INTEGER NOT NULL, second_total_ns INTEGER NOT NULL, second_slowest_ns INTEGER NOT NULL,
  draw INTEGER, predictable INTEGER NOT NULL, sides TEXT);
CREATE TABLE games (
  id INTEGER PRIMARY KEY, pairing INTEGER NOT NULL, setup TEXT NOT NULL, result TEXT NOT NULL,
  moves TEXT NOT NULL, scores TEXT);
CREATE TABLE move_times (game INTEGER PRIMARY KEY, microseconds TEXT NOT NULL);
CREATE TABLE faults (
  game INTEGER NOT NULL, side INTEGER NOT NULL, pairing INTEGER NOT NULL, entrant INTEGER NOT NULL,
  kind TEXT NOT NULL, cause TEXT NOT NULL, call TEXT NOT NULL, output TEXT NOT NULL,
  earlier_games INTEGER NOT NULL, PRIMARY KEY (game, side)) WITHOUT ROWID;
CREATE TABLE fault_lines (
  game INTEGER NOT NULL, side INTEGER NOT NULL, place TEXT NOT NULL, code TEXT NOT NULL,
  PRIMARY KEY (game, side) ON CONFLICT REPLACE) WITHOUT ROWID;
CREATE TABLE output (
  game INTEGER NOT NULL, side INTEGER NOT NULL, call INTEGER NOT NULL, piece INTEGER NOT NULL,
  text TEXT NOT NULL, follows_gap INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (game, side, piece));
)";

Database open_as_stored(const fs::path& folder, bool thoroughly) {
  if (!holds_run(folder)) throw InputError(folder.string() + ": this is not a run folder: it has no run.db");
  Database database = Database::open(run_file(folder), run_schema, thoroughly);
  // A rollback journal, unlike WAL, is safe on a cluster's network file system.
  database.execute("PRAGMA synchronous = NORMAL");
  return database;
}

}  // namespace

bool holds_run(const fs::path& folder) { return is_there(run_file(folder)); }

Database open_run(const fs::path& folder, bool thoroughly) {
  Database database = open_as_stored(folder, thoroughly);
  migrate_run_for_reading(database);
  return database;
}

Database open_run_to_write(const fs::path& folder) {
  Database database = open_as_stored(folder, false);
  migrate_run_in_place(database);
  return database;
}

void make_run_folder(const fs::path& folder) {
  if (std::error_code absent; !fs::exists(folder, absent)) make_private_folder(folder);
}

void keep_copy_of(const Game& game, const fs::path& folder) {
  if (game.hash().empty()) return;
  make_private_folder(folder / game.id());
  copy_game(game.kit(), folder / game.id());
}

std::optional<fs::path> copied_game_of(const Database& run) {
  Statement game = run.prepare("SELECT game FROM run WHERE game LIKE '%@%' AND game NOT LIKE '%/%'");
  return game.next() ? std::optional(run.file().parent_path() / game.text(0)) : std::nullopt;
}

Descriptor create_run(const fs::path& folder, const Tournament& tournament,
                      const std::function<void(const Database&)>& fill) {
  make_run_folder(folder);
  Descriptor lock = lock_folder(folder);
  refuse_existing_run(folder);
  keep_copy_of(*tournament.game, folder);
  Database::create(run_file(folder), [&](const fs::path& draft) {
    const Database database(draft);
    database.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF");
    const Transaction transaction(database);
    database.mark(run_schema);
    database.execute(std::string(run_tables) + "CREATE VIEW counted_pairings AS " + counted_pairings);
    write_tournament(database, tournament);
    transaction.commit();
    fill(database);
  });
  return lock;
}

void refuse_existing_run(const fs::path& folder) {
  if (!holds_run(folder)) return;
  throw InputError(folder.string() +
                   ": this folder already holds a run, which is never overwritten. "
                   "Choose another folder, or go on with it by `arena run --resume`.");
}

}  // namespace arena
