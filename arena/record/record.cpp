#include "record/record.hpp"

#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"

namespace arena {
namespace {

constexpr int record_application_id = 0x41724373;  // "ArCs"

// Raise it only with a migration from every released version.
constexpr int record_version = 1;

// Lists and maps are JSON, and points are hundredths. Of a person's rows, the last is the present one.
constexpr auto record_schema = R"(
CREATE TABLE contents (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);
-- The id is the platform's, and is empty once it has passed to another.
CREATE TABLE people (person INTEGER NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, email TEXT NOT NULL);
CREATE INDEX people_by_person ON people (person);
CREATE TABLE sources (hash TEXT PRIMARY KEY, units TEXT NOT NULL, predefined TEXT NOT NULL);
CREATE TABLE source_files (
  sources TEXT NOT NULL, name TEXT NOT NULL, content TEXT NOT NULL, PRIMARY KEY (sources, name));
CREATE TABLE uploads (
  upload INTEGER PRIMARY KEY, person INTEGER NOT NULL, sources TEXT NOT NULL, late INTEGER,
  notes TEXT NOT NULL, provenance TEXT NOT NULL);
CREATE INDEX uploads_by_person ON uploads (person);

-- Each start of a grading, with the cases that its tests play.
CREATE TABLE sittings (
  sitting INTEGER PRIMARY KEY, time TEXT NOT NULL, arena_version TEXT NOT NULL, title TEXT NOT NULL,
  settings TEXT NOT NULL, uses_hidden_seed TEXT NOT NULL, secret TEXT NOT NULL);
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
)";

Database empty_record(const fs::path& file) {
  Database database = Database::in_memory(file);
  database.execute(record_schema);
  std::string sql = fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {};",
                                record_application_id, record_version);
  for (Statement table = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'");
       table.next();) {
    for (const char* change : {"UPDATE", "DELETE"}) {
      sql += fmt::format(
          "CREATE TRIGGER no_{0}_{1} BEFORE {0} ON {1} BEGIN SELECT RAISE(ABORT, 'the record only grows'); "
          "END;",
          change, table.text(0));
    }
  }
  database.execute(sql.c_str());
  return database;
}

Database stored_record(const fs::path& file) {
  Database database(file);
  if (database.single_integer("PRAGMA application_id") != record_application_id)
    database.fail_as_damaged("it lacks the arena's marks");
  if (const std::int64_t version = database.single_integer("PRAGMA user_version"); version > record_version) {
    throw InputError(
        fmt::format("{}: is from a newer arena (schema version {}; this one reads up to {}). Nothing was "
                    "changed; use the arena that wrote it.",
                    file.string(), version, record_version));
  }
  if (Statement check = database.prepare("PRAGMA quick_check(1)"); check.next() && check.text(0) != "ok")
    database.fail_as_damaged("its pages do not fit together");
  return database;
}

}  // namespace

bool holds_record(const fs::path& folder) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(folder / record_name, absent));
}

Record::Record(fs::path folder)
    : folder_(std::move(folder)),
      is_stored_(holds_record(folder_)),
      database_(is_stored_ ? stored_record(folder_ / record_name) : empty_record(folder_ / record_name)) {}

void Record::store() {
  if (is_stored_) return;
  if (holds_record(folder_)) throw InputError(folder_.string() + ": another arena is writing to this folder");
  const fs::path draft = folder_ / fmt::format("{}{}", draft_prefix, record_name);
  // The journal of a database that is gone must not be played back into this one.
  for (const fs::path& file : {draft, folder_ / record_name}) fs::remove(file.string() + "-journal");
  write_file(draft, "", for_owner_only);
  database_.copy_to(draft);
  flush_to_disk(draft);
  fs::rename(draft, folder_ / record_name);
  flush_to_disk(folder_);
  database_ = Database(folder_ / record_name);
  is_stored_ = true;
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

}  // namespace arena
