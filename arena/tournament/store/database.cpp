#include "tournament/store/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "base/text/unicode.hpp"

namespace arena {
namespace {

// Someone's long query holds a run up rather than ending it.
int wait_while_busy(void* /*unused*/, int /*attempts*/) {
  sqlite3_sleep(20);
  return interrupt_is_pending() ? 0 : 1;
}

int stop_if_interrupted(void* /*unused*/) { return interrupt_is_pending() ? 1 : 0; }

}  // namespace

Database::Database(const fs::path& file) : Database(file, fs::absolute(file)) {}

Database::Database(fs::path name, const fs::path& place)
    : file_(std::move(name)), handle_(nullptr, sqlite3_close_v2) {
  // Keeping memory statistics takes a lock at each allocation. This must be the first use of SQLite.
  [[maybe_unused]] static const int once = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  // Even a reader opens for writing where it may, to roll back what a killed writer left half done.
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
  sqlite3* opened = nullptr;
  const int result = sqlite3_open_v2(place.c_str(), &opened, flags, nullptr);
  handle_.reset(opened);
  check(result);
  sqlite3_busy_handler(opened, wait_while_busy, nullptr);
  sqlite3_progress_handler(opened, 1'000'000, stop_if_interrupted, nullptr);
  sqlite3_db_config(opened, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
}

Database Database::open(const fs::path& file, const Schema& schema, bool thoroughly) {
  Database database(file);
  const std::int64_t version = database.version();
  if (version < 1 || database.single_integer("PRAGMA application_id") != schema.application_id)
    database.fail_as_damaged("it lacks the arena's marks");
  if (version > schema.version) {
    throw FromNewerArena(fmt::format(
        "{}: is from a newer arena (schema version {}; this one reads up to {}). It was left as it "
        "is; upgrade the arena to open it.",
        file.string(), version, schema.version));
  }
  if (thoroughly) {
    Statement pages = database.prepare("PRAGMA quick_check(1)");
    if (pages.next() && pages.text(0) != "ok") database.fail_as_damaged("its pages do not fit together");
  }
  return database;
}

void Database::create(const fs::path& file, const std::function<void(const fs::path&)>& fill) {
  const fs::path draft = file.parent_path() / fmt::format("{}{}", draft_prefix, file.filename().string());
  std::error_code ignored;
  // The journal of a database that is gone must not be played back into this one.
  for (const fs::path& gone : {draft, file}) fs::remove(gone.string() + "-journal", ignored);
  try {
    write_file(draft, "", for_owner_only);
    fill(draft);
    flush_to_disk(draft);
  } catch (...) {
    fs::remove(draft, ignored);
    throw;
  }
  fs::rename(draft, file);
  flush_to_disk(file.parent_path());
}

void Database::mark(const Schema& schema) const {
  execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", schema.application_id,
                      schema.version));
}

bool Database::has_table(std::string_view name) const {
  return prepare("SELECT 1 FROM sqlite_master WHERE name = ?").with(name).next();
}

bool Database::is_in_memory() const {
  const char* place = sqlite3_db_filename(handle_.get(), "main");
  return place == nullptr || *place == '\0';
}

void Database::fail_as_damaged(const std::string& detail) const {
  throw InputError(
      fmt::format("{}: this database is damaged, or is not the arena's ({}). It was left as it is.",
                  file_.string(), detail));
}

void Database::check(int result) const {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
  const std::string said = sqlite3_errmsg(handle_.get());
  if (result == SQLITE_BUSY || result == SQLITE_INTERRUPT) check_interrupt();
  if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB || result == SQLITE_ERROR) fail_as_damaged(said);
  const int cause = sqlite3_system_errno(handle_.get());
  if (result == SQLITE_CANTOPEN && cause != 0) fail_on_path(file_.string() + ": cannot be opened", cause);
  if (result == SQLITE_IOERR && cause != 0) fail_machine(file_.string() + ": " + said, cause);
  throw MachineError(file_.string() + ": " + said);
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::attach(const fs::path& file, const std::string& alias) const {
  // Quoted rather than bound, as a path's bytes must stay as they are even if they are not UTF-8.
  const std::unique_ptr<char, void (*)(void*)> sql(
      sqlite3_mprintf("ATTACH %Q AS %Q", fs::absolute(file).c_str(), alias.c_str()), sqlite3_free);
  execute(sql.get());
}

void Database::copy_to(const fs::path& empty_file) const {
  const std::unique_ptr<char, void (*)(void*)> sql(
      sqlite3_mprintf("VACUUM INTO %Q", fs::absolute(empty_file).c_str()), sqlite3_free);
  execute(sql.get());
}

Transaction::~Transaction() {
  sqlite3* handle = database_.handle_.get();
  if (sqlite3_get_autocommit(handle) == 0) sqlite3_exec(handle, "ROLLBACK", nullptr, nullptr, nullptr);
}

std::int64_t Database::single_integer(std::string_view sql) const {
  Statement query = prepare(sql);
  return query.next() ? query.integer(0) : 0;
}

Statement::Statement(const Database& database, std::string_view sql)
    : database_(&database), statement_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  database.check(sqlite3_prepare_v2(database.handle_.get(), sql.data(), static_cast<int>(sql.size()),
                                    &prepared, nullptr));
  statement_.reset(prepared);
}

void Statement::reset() {
  sqlite3_reset(statement_.get());
  sqlite3_clear_bindings(statement_.get());
}

void Statement::bind_integer(int place, std::int64_t value) {
  database_->check(sqlite3_bind_int64(statement_.get(), place, value));
}

void Statement::bind_text(int place, std::string_view value) {
  // Other programs expect UTF-8 of a text column.
  const std::string valid = text::valid_utf8(value);
  database_->check(sqlite3_bind_text64(statement_.get(), place, valid.data(), valid.size(), SQLITE_TRANSIENT,
                                       SQLITE_UTF8));
}

void Statement::bind_blob(int place, std::string_view bytes) {
  database_->check(sqlite3_bind_blob64(statement_.get(), place, bytes.empty() ? "" : bytes.data(),
                                       bytes.size(), SQLITE_TRANSIENT));
}

bool Statement::next() {
  const int result = sqlite3_step(statement_.get());
  database_->check(result);
  return result == SQLITE_ROW;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::optional<std::int64_t> Statement::integer_or_null(int column) const {
  return is_null(column) ? std::nullopt : std::optional(integer(column));
}

std::string Statement::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return bytes == nullptr
             ? ""
             : std::string(bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column)));
}

}  // namespace arena
