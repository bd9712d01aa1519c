#include "grading/store/grading_folder.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/system/errors.hpp"
#include "grading/adjustments/decisions.hpp"
#include "grading/store/migration.hpp"
#include "grading/store/shards.hpp"
#include "league/folder.hpp"
#include "tournament/store/run_file.hpp"

namespace arena {
namespace {

bool is_export(const std::string& name) {
  static const std::set<std::string> names{"feedback",       "feedback.zip",    "gradebook.csv", "grades.csv",
                                           "grades.json",    "history",         "history.csv",   "junit.xml",
                                           "similarity.csv", "similarity.json", "sources"};
  return names.contains(name);
}

bool belongs_to_grading(const fs::path& entry) {
  const std::string name = entry.filename().string();
  return is_export(name) || is_of_older_grading(name) || name.starts_with(record_name) || name == ".lock" ||
         name == adjustments_name || name == "report.html" || name.starts_with("tournament-") ||
         name.starts_with("damaged-") || name.starts_with(draft_prefix) || name == shard_file_name;
}

void refuse_to_overwrite(const fs::path& folder) {
  if (holds_run(folder))
    throw InputError(folder.string() + ": this folder holds a tournament; choose another for the grades");
  league::refuse_league_folder(folder);
  if (holds_record(folder) || holds_older_grading(folder)) return;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (is_export(entry.path().filename()) && !fs::is_empty(entry, error))
      throw InputError(entry.path().string() +
                       ": is not from a grading, which would overwrite it; choose another --out");
  }
}

// Marks and a shard's results never share a folder, so neither can be taken for the other.
void require_same_part(const fs::path& folder, const std::optional<Shard>& shard) {
  if (holds_grading_shard(folder)) {
    const Shard held = read_grading_shard(folder).part;
    if (held == shard) return;
    throw InputError(fmt::format("{}: this folder holds shard {}/{} of a grading; choose another --out",
                                 folder.string(), held.index, held.count));
  }
  if (shard && (holds_record(folder) || holds_older_grading(folder))) {
    throw InputError(
        folder.string() +
        ": this folder holds a whole grading; give each shard a new --out, and merge them into this one");
  }
}

void close_if_own(const fs::path& entry) {
  struct stat status {};
  if (lstat(entry.c_str(), &status) == 0 && status.st_uid == geteuid() && !S_ISLNK(status.st_mode))
    close_to_others(entry);
}

// A folder that has other uses too keeps its own mode.
void close_grading(const fs::path& folder) {
  std::error_code error;
  if (std::ranges::all_of(fs::directory_iterator(folder, error), belongs_to_grading))
    close_if_own(folder / ".");
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (belongs_to_grading(entry)) close_if_own(entry);
  }
}

}  // namespace

GradingFolder::GradingFolder(fs::path path, const std::optional<Shard>& shard) : path_(std::move(path)) {
  refuse_to_overwrite(path_);
  require_same_part(path_, shard);
  std::error_code absent;
  if (fs::exists(path_ / ".lock", absent)) lock_ = lock_folder(path_);
  if (fs::is_directory(path_, absent)) close_grading(path_);
}

void GradingFolder::make() {
  make_folders(path_);
  if (!lock_) lock_ = lock_folder(path_);
}

}  // namespace arena
