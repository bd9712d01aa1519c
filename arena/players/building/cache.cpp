#include "players/building/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <chrono>
#include <cstdlib>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"

namespace arena {
namespace {

fs::path configured_cache() {
  const auto variable = [](const char* name) { return fs::path(environment_variable(name)); };
  if (!variable("ARENA_CACHE").empty()) return fs::absolute(variable("ARENA_CACHE"));
  if (variable("XDG_CACHE_HOME").is_absolute()) return variable("XDG_CACHE_HOME") / "arena";
  return variable("HOME").is_absolute() ? variable("HOME") / ".cache" / "arena" : fs::path();
}

// A folder of someone else's could hold libraries of their choosing.
bool make_private(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  struct stat status {};
  return !error && stat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         ((status.st_mode & 0777) == 0700 || chmod(folder.c_str(), 0700) == 0) &&
         access(folder.c_str(), W_OK) == 0;
}

// What a killed arena could not clear away itself.
void remove_abandoned(const fs::path& workspaces) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(workspaces, error)) {
    const auto changed = entry.last_write_time(error);
    if (!error && fs::file_time_type::clock::now() - changed > std::chrono::hours(24))
      fs::remove_all(entry.path(), error);
  }
}

// Ends each entry, so that one rename stores both. Loaders and debuggers ignore what follows a library.
constexpr std::size_t checksum_size = 64;

std::string checksum_of(const fs::path& entry, std::string_view bytes) {
  return sha256(entry.filename().string() + sha256(bytes));
}

std::optional<std::string> read_if_whole(const fs::path& entry) {
  try {
    std::string bytes = read_file(entry, library_size_limit + checksum_size);
    if (bytes.size() < checksum_size) return std::nullopt;
    const std::string checksum = bytes.substr(bytes.size() - checksum_size);
    bytes.resize(bytes.size() - checksum_size);
    if (checksum == checksum_of(entry, bytes)) return bytes;
  } catch (const InputError&) {
    // Missing, or no longer a file.
  }
  return std::nullopt;
}

}  // namespace

Cache::Cache() {
  // The folder that the user named keeps its own mode.
  const fs::path configured = configured_cache();
  if (!configured.empty()) folder_ = configured / "v1";
  if (folder_.empty() || !make_private(folder_)) folder_ = fallback_.emplace().path();
  if (!make_private(workspaces())) fail_machine("cannot make " + workspaces().string());
  remove_abandoned(workspaces());
}

std::optional<fs::path> Cache::find(const std::string& name) const {
  return read_if_whole(folder_ / name) ? std::optional(folder_ / name) : std::nullopt;
}

std::string Cache::read(const fs::path& entry) {
  if (auto bytes = read_if_whole(entry)) return *std::move(bytes);
  throw MachineError(entry.string() + ": this file of the cache was damaged or removed while it was in use");
}

fs::path Cache::store(const std::string& name, std::string_view bytes) const {
  try {
    write_file(folder_ / name, std::string(bytes) + checksum_of(name, bytes));
  } catch (const InputError& error) {
    throw MachineError(error.what());
  }
  return folder_ / name;
}

fs::path Cache::find_or_store(const std::string& name, std::string_view bytes) const {
  const std::optional<fs::path> known = find(name);
  return known ? *known : store(name, bytes);
}

}  // namespace arena
