#pragma once

#include <optional>
#include <string>

#include "base/system/files.hpp"

namespace arena {

constexpr std::size_t library_size_limit = 128 * mebibyte;

// The user's private store of built libraries, named by what they were made from. Only the arena writes
// to it, never a compiler, and it may be deleted whenever no arena is running.
class Cache {
 public:
  // In $ARENA_CACHE, $XDG_CACHE_HOME/arena or ~/.cache/arena; failing those, a temporary folder.
  Cache();

  const fs::path& folder() const { return folder_; }
  fs::path workspaces() const { return folder_ / "work"; }

  // An entry that is damaged, or was stored under another name, counts as absent.
  std::optional<fs::path> find(const std::string& name) const;
  fs::path store(const std::string& name, std::string_view bytes) const;
  // For a name that is a hash of the bytes.
  fs::path find_or_store(const std::string& name, std::string_view bytes) const;

  // What was stored in an entry. One that has been damaged since it was found is a MachineError.
  static std::string read(const fs::path& entry);

 private:
  std::optional<TemporaryFolder> fallback_;
  fs::path folder_;
};

}  // namespace arena
