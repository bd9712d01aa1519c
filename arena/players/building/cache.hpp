#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "base/system/files.hpp"

namespace arena {

constexpr std::size_t library_size_limit = 128 * mebibyte;

// The user's private store of built libraries, named by what they were made from. Only the arena writes
// to it, never a compiler. Entries whose names differ only after the dot come and go together, and what a
// process has found or stored stays until that process ends.
class Cache {
 public:
  // In $ARENA_CACHE, $XDG_CACHE_HOME/arena or ~/.cache/arena; failing those, a temporary folder.
  Cache();
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  // Removes the entries that were used longest ago, down to the limit.
  ~Cache();

  const fs::path& folder() const { return folder_; }
  fs::path workspaces() const { return folder_ / "work"; }
  // For the sources of a game that the user has built. Tokens need them, so they never expire.
  fs::path game_folder(const std::string& hash) const;

  // $ARENA_CACHE_LIMIT, in bytes; nothing for a temporary folder.
  std::int64_t limit() const { return limit_; }

  // An entry that is damaged, or was stored under another name, counts as absent.
  std::optional<fs::path> find(const std::string& name) const;
  fs::path store(const std::string& name, std::string_view bytes) const;
  // For a name that is a hash of the bytes.
  fs::path find_or_store(const std::string& name, std::string_view bytes) const;

  // What was stored in an entry. One that has been damaged since it was found is a MachineError.
  static std::string read(const fs::path& entry);

  // For a file too large to check at each use. It is moved in from a workspace and left read-only for all,
  // and counts as absent once it has been written to.
  std::optional<fs::path> find_sealed(const std::string& name) const;
  void seal(const std::string& name, const fs::path& file) const;

  struct Usage {
    std::int64_t entries = 0, bytes = 0, games = 0;
  };
  Usage usage() const;

  // Removes all that no running arena has used, games too.
  void clear() const;

 private:
  fs::path use(const std::string& name) const;
  void shrink_to(std::int64_t bytes) const;

  std::optional<TemporaryFolder> fallback_;
  fs::path folder_;
  std::int64_t limit_;
  mutable std::atomic<bool> has_grown_{false};
};

}  // namespace arena
