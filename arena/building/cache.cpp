#include "building/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <chrono>
#include <cstdlib>

#include "system/errors.hpp"

namespace arena {
namespace {

fs::path configured_cache() {
  const auto variable = [](const char* name) {
    return fs::path(std::getenv(name) != nullptr ? std::getenv(name) : "");
  };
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
  fs::path entry = folder_ / name;
  std::error_code error;
  if (fs::file_size(entry, error) == 0 || error) return std::nullopt;
  return entry;
}

fs::path Cache::store(const std::string& name, std::string_view bytes) const {
  try {
    write_file(folder_ / name, bytes);
  } catch (const InputError& error) {
    throw MachineError(error.what());
  }
  return folder_ / name;
}

}  // namespace arena
