#include "record/record.hpp"

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"

namespace arena {
namespace {

// "ArCs". Raise the version only with a migration from every released one.
constexpr Schema record_schema{0x41724373, 1};

// Lists and maps are JSON, and points are hundredths. Of a person's rows, the last is the present one.
constexpr auto record_tables = R"(
CREATE TABLE contents (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
-- The id is the platform's, and is empty once it has passed to another.
CREATE TABLE people (person INTEGER NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL);
CREATE INDEX people_by_person ON people (person);
CREATE TABLE sources (hash TEXT PRIMARY KEY, units TEXT NOT NULL, predefined TEXT NOT NULL);
CREATE TABLE source_files (
  sources TEXT NOT NULL, name TEXT NOT NULL, content TEXT NOT NULL, is_data INTEGER NOT NULL,
  PRIMARY KEY (sources, name));
CREATE TABLE uploads (
  upload INTEGER PRIMARY KEY, person INTEGER NOT NULL, sources TEXT NOT NULL, late INTEGER,
  notes TEXT NOT NULL, provenance TEXT NOT NULL);
CREATE INDEX uploads_by_person ON uploads (person);

-- Each start of a grading, with the cases that its tests play.
CREATE TABLE sittings (
  sitting INTEGER PRIMARY KEY, time TEXT NOT NULL, arena_version TEXT NOT NULL, title TEXT NOT NULL,
  settings TEXT NOT NULL, uses_hidden_seed TEXT NOT NULL, secret TEXT NOT NULL, plays_one_set INTEGER NOT NULL);
-- An upload's tests, before any decision. The basis is a hash of all that their games depend on.
CREATE TABLE results (
  result INTEGER PRIMARY KEY, upload INTEGER NOT NULL, basis TEXT NOT NULL, content TEXT NOT NULL);
CREATE INDEX results_by_upload ON results (upload);
-- A grading that was finished. `grades` and `gradebook` are contents.
CREATE TABLE gradings (
  grading INTEGER PRIMARY KEY, time TEXT NOT NULL, has_changes INTEGER NOT NULL,
  grades TEXT NOT NULL, earlier_grades TEXT NOT NULL, gradebook TEXT NOT NULL, worksheet TEXT NOT NULL,
  adjustments_file TEXT NOT NULL, full_marks TEXT NOT NULL);
-- The result of a student who has handed nothing in is 0.
CREATE TABLE marks (
  grading INTEGER NOT NULL, person INTEGER NOT NULL, result INTEGER NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL,
  status TEXT NOT NULL, score INTEGER, earned INTEGER, max_score INTEGER NOT NULL, manual TEXT NOT NULL,
  adjusted TEXT NOT NULL, sources TEXT NOT NULL, rubric TEXT NOT NULL, upload_hash TEXT NOT NULL,
  has_work INTEGER NOT NULL, is_absent INTEGER NOT NULL, PRIMARY KEY (grading, person));
-- Which upload, or which full marks, each entry of the adjustments was made for.
CREATE TABLE decisions (
  person INTEGER NOT NULL, key TEXT NOT NULL, test TEXT NOT NULL, is_scale INTEGER NOT NULL,
  value TEXT NOT NULL, basis TEXT NOT NULL);
-- Files that the folder had before it had a record.
CREATE TABLE inherited (name TEXT PRIMARY KEY, content TEXT NOT NULL);

-- A league after each edition. Here and in its members and versions, the last row is the present one.
CREATE TABLE league (
  secret TEXT NOT NULL, seed INTEGER NOT NULL, edition INTEGER NOT NULL, seeding_edition INTEGER NOT NULL);
-- An entrant, with the people who own it. Its name is empty once that has passed to another.
CREATE TABLE members (
  member INTEGER NOT NULL, name TEXT NOT NULL, pseudonym TEXT NOT NULL, people TEXT NOT NULL,
  layout TEXT NOT NULL);
CREATE INDEX members_by_number ON members (member);
-- The upload of a plan or a bundled bot is 0.
CREATE TABLE versions (
  member INTEGER NOT NULL, version INTEGER NOT NULL, edition INTEGER NOT NULL, upload INTEGER NOT NULL,
  hash TEXT NOT NULL, defines TEXT NOT NULL, folder TEXT NOT NULL, problem TEXT NOT NULL);
CREATE INDEX versions_by_member ON versions (member, version);
CREATE TABLE places (
  member INTEGER NOT NULL, edition INTEGER NOT NULL, rank INTEGER NOT NULL, half_points INTEGER NOT NULL,
  version INTEGER NOT NULL, PRIMARY KEY (member, edition)) WITHOUT ROWID;

-- Each attempt at an edition, of which the last counts. From `title` on, and in the next four tables after
-- `run`, the columns are those of a run.db. Runs with equal `settings` may share pairings.
CREATE TABLE runs (
  run INTEGER PRIMARY KEY, edition INTEGER NOT NULL, settings INTEGER NOT NULL, title TEXT, game TEXT,
  seed INTEGER, repeat INTEGER, games_per_pairing INTEGER, rules TEXT, limits TEXT, gauntlet INTEGER,
  shard_index INTEGER, shard_count INTEGER, format TEXT, rounds INTEGER, started_in TEXT, common_seeds INTEGER,
  until_decided INTEGER, lots INTEGER, lowest_bye INTEGER, random_moves INTEGER, own_title INTEGER, rank_by TEXT,
  tables TEXT);
CREATE TABLE run_sittings (
  run INTEGER, started TEXT, arena_version TEXT, sandbox INTEGER, seccomp INTEGER, landlock INTEGER,
  separate_user INTEGER, fair_clock INTEGER);
CREATE TABLE run_entrants (
  run INTEGER, id INTEGER, name TEXT, author TEXT, challenger INTEGER, withdrawn INTEGER, plan TEXT,
  source TEXT, hash TEXT, fault_kind TEXT, fault_cause TEXT, fault_output TEXT, seeding INTEGER, limits TEXT,
  benchmark INTEGER, climbs INTEGER, PRIMARY KEY (run, id));
CREATE TABLE run_rejected (run INTEGER, file TEXT, line INTEGER, reason TEXT);
CREATE TABLE run_draws (run INTEGER, draw INTEGER, rules TEXT, further INTEGER, PRIMARY KEY (run, draw));
CREATE TABLE run_pairings (run INTEGER, id INTEGER, played INTEGER NOT NULL, PRIMARY KEY (run, id)) WITHOUT ROWID;
-- A pairing of two versions, however many runs have it. From `id` on, and in the next five tables after
-- `played`, the columns are those of a run.db.
CREATE TABLE played_pairings (
  played INTEGER PRIMARY KEY, settings INTEGER NOT NULL, first_version TEXT, second_version TEXT, id INTEGER,
  first INTEGER, second INTEGER, first_wins INTEGER, second_wins INTEGER, ties INTEGER, evidence INTEGER,
  first_calls INTEGER, first_total_ns INTEGER, first_slowest_ns INTEGER, second_calls INTEGER,
  second_total_ns INTEGER, second_slowest_ns INTEGER, draw INTEGER, predictable INTEGER, sides TEXT);
CREATE INDEX played_pairings_by_id ON played_pairings (settings, id);
CREATE TABLE played_games (
  played INTEGER, id INTEGER, pairing INTEGER, setup TEXT, result TEXT, moves TEXT, scores TEXT,
  PRIMARY KEY (played, id));
CREATE TABLE played_move_times (played INTEGER, game INTEGER, microseconds TEXT, PRIMARY KEY (game, played));
CREATE TABLE played_faults (
  played INTEGER, game INTEGER, side INTEGER, pairing INTEGER, entrant INTEGER, kind TEXT, cause TEXT,
  call TEXT, output TEXT, earlier_games INTEGER, PRIMARY KEY (game, side, played)) WITHOUT ROWID;
CREATE TABLE played_fault_lines (
  played INTEGER, game INTEGER, side INTEGER, place TEXT, code TEXT, PRIMARY KEY (game, side, played))
  WITHOUT ROWID;
CREATE TABLE played_output (
  played INTEGER, game INTEGER, side INTEGER, call INTEGER, piece INTEGER, text TEXT, follows_gap INTEGER,
  PRIMARY KEY (game, side, piece, played));
)";

Database empty_record(const fs::path& file) {
  Database database = Database::in_memory(file);
  database.mark(record_schema);
  database.execute(record_tables);
  std::string sql;
  for (Statement table = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'");
       table.next();) {
    for (const char* change : {"UPDATE", "DELETE"}) {
      sql += fmt::format(
          "CREATE TRIGGER no_{0}_{1} BEFORE {0} ON {1} BEGIN SELECT RAISE(ABORT, 'the record only grows'); "
          "END;",
          change, table.text(0));
    }
  }
  database.execute(sql);
  return database;
}

}  // namespace

bool holds_record(const fs::path& folder) { return is_there(folder / record_name); }

Database open_record(const fs::path& folder, bool thoroughly) {
  return Database::open(folder / record_name, record_schema, thoroughly);
}

Record::Record(fs::path folder, bool thoroughly)
    : folder_(std::move(folder)),
      database_(holds_record(folder_) ? open_record(folder_, thoroughly)
                                      : empty_record(folder_ / record_name)) {}

void Record::store() {
  if (is_stored()) return;
  if (holds_record(folder_)) throw InputError(folder_.string() + ": another arena is writing to this folder");
  Database::create(database_.file(), [&](const fs::path& draft) { database_.copy_to(draft); });
  database_ = open_record(folder_, false);
}

std::string Record::keep(std::string_view bytes) const {
  std::string hash = sha256(bytes);
  database_.prepare("INSERT OR IGNORE INTO contents VALUES (?, ?)").with(hash, Blob{bytes}).run();
  return hash;
}

std::string Record::bytes_of(const std::string& hash) const {
  Statement content = database_.prepare("SELECT bytes FROM contents WHERE hash = ?");
  std::string bytes = content.with(hash).next() ? content.text(0) : "";
  if (sha256(bytes) != hash) database_.fail_as_damaged("a file in it is lost");
  return bytes;
}

bool Record::has(std::string_view bytes) const {
  return database_.prepare("SELECT 1 FROM contents WHERE hash = ?").with(sha256(bytes)).next();
}

}  // namespace arena
