#include "record/staging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/errors.hpp"
#include "players/sources/walk.hpp"

namespace arena {
namespace {

bool has_bytes(const fs::path& file, std::string_view bytes) {
  std::error_code absent;
  return kind_of(file) == EntryKind::file && fs::file_size(file, absent) == bytes.size() &&
         access(file.c_str(), R_OK) == 0 && read_file(file, bytes.size()) == bytes;
}

bool has_only(const fs::path& folder, const std::vector<SourceFile>& files) {
  if (kind_of(folder) != EntryKind::folder) return false;
  std::size_t count = 0;
  walk_folder(folder, [&](const std::string& /*name*/, EntryKind kind) {
    count += kind == EntryKind::folder ? 0 : 1;
    return true;
  });
  return count == files.size() && std::ranges::all_of(files, [&](const SourceFile& file) {
           return has_bytes(folder / file.name, file.bytes);
         });
}

}  // namespace

Staging::Staging(fs::path folder)
    : folder_(std::move(folder)), drafts_(folder_ / fmt::format("{}exports", draft_prefix)) {
  fs::remove_all(drafts_);
  make_folders(drafts_);
}

Staging::~Staging() {
  std::error_code ignored;
  fs::remove_all(drafts_, ignored);
}

fs::path Staging::next_draft(const fs::path& name) {
  std::error_code told_later;
  fs::create_directories((folder_ / name).parent_path(), told_later);
  return steps_.emplace_back(Step{folder_ / name, drafts_ / std::to_string(steps_.size())}).draft;
}

void Staging::add(const fs::path& name, std::string_view bytes) {
  if (!has_bytes(folder_ / name, bytes)) write_file(next_draft(name), bytes);
}

void Staging::add_folder(const fs::path& name, const std::vector<SourceFile>& files) {
  if (has_only(folder_ / name, files)) return;
  remove(name);
  if (!files.empty()) write_folder(next_draft(name), files);
}

void Staging::remove(const fs::path& name) {
  if (std::error_code absent; fs::exists(fs::symlink_status(folder_ / name, absent)))
    steps_.push_back({folder_ / name});
}

std::vector<std::string> Staging::put_in_place() const {
  std::vector<std::string> failures;
  for (const auto& [target, draft] : steps_) {
    std::error_code error;
    if (draft.empty()) {
      fs::remove_all(target, error);
    } else {
      fs::rename(draft, target, error);
    }
    if (error) failures.push_back(fmt::format("{}: cannot be written: {}", target.string(), error.message()));
  }
  return failures;
}

}  // namespace arena
