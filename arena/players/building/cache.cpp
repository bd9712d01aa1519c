#include "players/building/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/quantities.hpp"
#include "base/text/words.hpp"
#include "players/building/claims.hpp"

namespace arena {
namespace {

fs::path configured_cache() {
  const auto variable = [](const char* name) { return fs::path(environment_variable(name)); };
  if (!variable("ARENA_CACHE").empty()) return fs::absolute(variable("ARENA_CACHE"));
  if (variable("XDG_CACHE_HOME").is_absolute()) return variable("XDG_CACHE_HOME") / "arena";
  return variable("HOME").is_absolute() ? variable("HOME") / ".cache" / "arena" : fs::path();
}

std::int64_t configured_limit() {
  const std::string given = environment_variable("ARENA_CACHE_LIMIT");
  if (given.empty()) return 1024 * mebibyte;
  if (const auto size = given == "0" ? 0 : text::parse_size(given); size && *size >= 0) return *size;
  throw InputError("ARENA_CACHE_LIMIT must be a size with its unit, such as 500MB, not " +
                   text::in_quotes(given));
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

// The files of one key.
struct Entry {
  std::vector<fs::path> files;
  std::int64_t bytes = 0;
  std::time_t last_use = 0;
};

std::string key_of(const std::string& name) { return name.substr(0, name.find('.')); }

std::vector<Entry> entries_in(const fs::path& folder) {
  std::map<std::string, Entry> by_key;
  std::error_code error;
  for (const fs::path& file : fs::directory_iterator(folder, error)) {
    const std::string key = key_of(file.filename());
    struct stat status {};
    if (key.empty() || lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    Entry& entry = by_key[key];
    entry.files.push_back(file);
    entry.bytes += status.st_size;
    entry.last_use = std::max(entry.last_use, status.st_atime);
  }
  std::vector<Entry> entries;
  entries.reserve(by_key.size());
  for (auto& [key, entry] : by_key) entries.push_back(std::move(entry));
  return entries;
}

// A sealed file's time of change is its size, which no write leaves true.
timespec seal_for(off_t size) { return {1'000'000'000 + size / 2 * 2, 0}; }

}  // namespace

Cache::Cache() : limit_(configured_limit()) {
  // The folder that the user named keeps its own mode.
  const fs::path configured = configured_cache();
  if (!configured.empty()) folder_ = configured / "v1";
  if (folder_.empty() || !make_private(folder_)) folder_ = fallback_.emplace().path();
  if (fallback_) limit_ = 0;
  if (!make_private(workspaces())) fail_machine("cannot make " + workspaces().string());
  remove_abandoned(workspaces());
}

Cache::~Cache() {
  try {
    if (has_grown_) shrink_to(limit_);
  } catch (const std::exception&) {
    // The next arena to store something tries again.
  }
}

fs::path Cache::game_folder(const std::string& hash) const {
  claim(folder_, hash);
  return folder_ / "games" / hash;
}

fs::path Cache::use(const std::string& name) const {
  claim(folder_, key_of(name));
  fs::path entry = folder_ / name;
  constexpr std::array<timespec, 2> read_now{{{0, UTIME_NOW}, {0, UTIME_OMIT}}};
  utimensat(AT_FDCWD, entry.c_str(), read_now.data(), 0);
  return entry;
}

std::optional<fs::path> Cache::find(const std::string& name) const {
  const fs::path entry = use(name);
  return read_if_whole(entry) ? std::optional(entry) : std::nullopt;
}

std::string Cache::read(const fs::path& entry) {
  if (auto bytes = read_if_whole(entry)) return *std::move(bytes);
  throw MachineError(entry.string() + ": this file of the cache was damaged or removed while it was in use");
}

fs::path Cache::store(const std::string& name, std::string_view bytes) const {
  try {
    write_temporary_file(use(name), std::string(bytes) + checksum_of(name, bytes));
  } catch (const InputError& error) {
    throw MachineError(error.what());
  }
  has_grown_ = true;
  return folder_ / name;
}

fs::path Cache::find_or_store(const std::string& name, std::string_view bytes) const {
  const std::optional<fs::path> known = find(name);
  return known ? *known : store(name, bytes);
}

std::optional<fs::path> Cache::find_sealed(const std::string& name) const {
  const fs::path entry = use(name);
  struct stat status {};
  const bool is_sealed = lstat(entry.c_str(), &status) == 0 && status.st_mode == (S_IFREG | 0444) &&
                         status.st_mtime == seal_for(status.st_size).tv_sec;
  return is_sealed ? std::optional(entry) : std::nullopt;
}

void Cache::seal(const std::string& name, const fs::path& file) const {
  const Descriptor made(::open(file.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC));
  const std::array<timespec, 2> times{{{0, UTIME_NOW}, seal_for(lseek(made.get(), 0, SEEK_END))}};
  if (fchown(made.get(), geteuid(), getegid()) == 0 && fchmod(made.get(), 0444) == 0 &&
      futimens(made.get(), times.data()) == 0 && rename(file.c_str(), use(name).c_str()) == 0)
    has_grown_ = true;
}

Cache::Usage Cache::usage() const {
  Usage usage;
  for (const Entry& entry : entries_in(folder_)) ++usage.entries, usage.bytes += entry.bytes;
  std::error_code absent;
  usage.games = std::distance(fs::directory_iterator(folder_ / "games", absent), {});
  return usage;
}

void Cache::shrink_to(std::int64_t bytes) const {
  std::vector<Entry> entries = entries_in(folder_);
  std::ranges::sort(entries, {}, &Entry::last_use);
  std::int64_t excess = -bytes;
  for (const Entry& entry : entries) excess += entry.bytes;
  for (Entry& entry : entries) {
    if (excess <= 0 && bytes > 0) return;
    // A library goes before its warnings, so that it is never found without them.
    std::ranges::sort(entry.files);
    const auto remove = [&] {
      std::ranges::for_each(entry.files, [](const fs::path& file) { fs::remove(file); });
    };
    if (if_unclaimed(folder_, key_of(entry.files[0].filename()), remove)) excess -= entry.bytes;
  }
}

void Cache::clear() const {
  shrink_to(0);
  std::error_code absent;
  for (const fs::path& game : fs::directory_iterator(folder_ / "games", absent))
    if_unclaimed(folder_, game.filename(), [&] { fs::remove_all(game); });
}

}  // namespace arena
