// All that is known of a class lies in one SQLite file, which only ever grows: its people, their uploads, and
// what became of those. The other files of its folder are exports.
#pragma once

#include "tournament/store/database.hpp"

namespace arena {

constexpr auto record_name = "class.db";
bool holds_record(const fs::path& folder);

// For a reader that needs only its tables.
Database open_record(const fs::path& folder, bool thoroughly);

class Record {
 public:
  // Changes nothing. Where the folder has none, the record is empty, and in memory until store(). One that
  // Database::open refuses is an InputError.
  explicit Record(fs::path folder, bool thoroughly = true);
  bool is_stored() const { return !database_.is_in_memory(); }
  void store();

  const fs::path& folder() const { return folder_; }
  const Database& database() const { return database_; }

  // Equal bytes are kept once, under their hash.
  std::string keep(std::string_view bytes) const;
  std::string bytes_of(const std::string& hash) const;
  bool has(std::string_view bytes) const;

 private:
  fs::path folder_;
  Database database_;
};

}  // namespace arena
