#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/system/errors.hpp"
#include "base/system/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace arena {

class Database;

// Any bytes, as a parameter.
struct Blob {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(const Database& database, std::string_view sql);

  // Starts it anew with these parameters: integers, texts, blobs, or optionals of them.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int place = 0;
    (bind(++place, values), ...);
    return *this;
  }

  bool next();  // false after the last row
  void run() { next(); }

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  std::optional<std::int64_t> integer_or_null(int column) const;
  std::string text(int column) const;  // or the bytes of a blob

 private:
  template <class Value>
  void bind(int place, const Value& value) {
    if constexpr (std::is_integral_v<Value>) {
      bind_integer(place, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      bind_text(place, value);
    } else if constexpr (std::is_same_v<Value, Blob>) {
      bind_blob(place, value.bytes);
    } else if (value) {
      bind(place, *value);
    }
  }
  void reset();
  void bind_integer(int place, std::int64_t value);
  void bind_text(int place, std::string_view value);
  void bind_blob(int place, std::string_view bytes);

  const Database* database_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

// What marks a file as one kind of the arena's databases.
struct Schema {
  int application_id = 0;
  int version = 0;  // the present one
};

// Unlike damage, this is no reason to do without the file.
class FromNewerArena : public InputError {
 public:
  using InputError::InputError;
};

// For a file that one can do without: gives the words of the InputError that reading it ends in, if any.
template <class Read>
std::optional<std::string> damage_met_by(const Read& read) {
  try {
    read();
    return std::nullopt;
  } catch (const FromNewerArena&) {
    throw;
  } catch (const InputError& damage) {
    return damage.what();
  }
}

// One SQLite file, for one thread at a time. Damage is an InputError; any other failure a MachineError.
class Database {
 public:
  explicit Database(const fs::path& file);  // which must exist; an empty one is a new database
  static Database in_memory(const fs::path& name) { return {name, ":memory:"}; }

  // Refuses one of another kind, and a damaged or newer one, leaving it untouched. `thoroughly` reads every
  // page first.
  static Database open(const fs::path& file, const Schema& schema, bool thoroughly);

  // Has an empty draft filled, and only then puts it in place: a crash leaves a whole file or none. It is for
  // its owner alone. The caller holds the folder's lock.
  static void create(const fs::path& file, const std::function<void(const fs::path& draft)>& fill);

  void mark(const Schema& schema) const;
  std::int64_t version() const { return single_integer("PRAGMA user_version"); }
  bool has_table(std::string_view name) const;
  bool is_in_memory() const;

  void execute(const std::string& sql) const;
  void attach(const fs::path& file, const std::string& alias) const;
  void copy_to(const fs::path& empty_file) const;
  Statement prepare(std::string_view sql) const { return {*this, sql}; }
  std::int64_t single_integer(std::string_view sql) const;

  const fs::path& file() const { return file_; }
  [[noreturn]] void fail_as_damaged(const std::string& detail) const;

 private:
  friend class Statement;
  friend class Transaction;
  Database(fs::path name, const fs::path& place);
  void check(int result) const;

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

// What is written meanwhile is undone, unless it is committed.
class Transaction {
 public:
  // A copy into an attached file locks `as_needed`, so that its source is only read.
  enum class Locks { at_once, as_needed };

  explicit Transaction(const Database& database, Locks locks = Locks::at_once) : database_(database) {
    database.execute(locks == Locks::at_once ? "BEGIN IMMEDIATE" : "BEGIN");
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit() const { database_.execute("COMMIT"); }

 private:
  const Database& database_;
};

}  // namespace arena
