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
           return has_bytes(folder / file.name, file.contents());
         });
}

}  // namespace

Staging::~Staging() {
  for (const fs::path& folder : folders_with_drafts_) remove_drafts(folder);
}

// Those that a kill has left.
void Staging::clear_old_drafts(const fs::path& folder) {
  if (folders_with_drafts_.insert(folder).second) remove_drafts(folder);
}

// A shortage is a MachineError, and stops them all.
void Staging::draft(const fs::path& target, bool is_folder,
                    const std::function<void(const fs::path&)>& write) {
  const fs::path beside = target.parent_path() / fmt::format("{}{}", draft_prefix, steps_.size());
  try {
    make_folders(target.parent_path());
    write(beside);
    steps_.push_back({beside, target, is_folder});
  } catch (const InputError& error) {
    failures_.push_back(fmt::format("{}: cannot be written, as {}", target.string(), error.what()));
  }
}

void Staging::add(const fs::path& name, std::string_view bytes) {
  const fs::path target = folder_ / name;
  clear_old_drafts(target.parent_path());
  if (!has_bytes(target, bytes)) draft(target, false, [&](const fs::path& file) { write_file(file, bytes); });
}

void Staging::add_folder(const fs::path& name, const std::vector<SourceFile>& files) {
  const fs::path target = folder_ / name;
  clear_old_drafts(target.parent_path());
  if (!has_only(target, files))
    draft(target, true, [&](const fs::path& folder) { write_folder(folder, files); });
}

void Staging::remove(const fs::path& name) {
  clear_old_drafts((folder_ / name).parent_path());
  steps_.push_back({{}, folder_ / name});
}

void Staging::move(const fs::path& from, const fs::path& to) {
  make_folders((folder_ / to).parent_path());
  steps_.push_back({folder_ / from, folder_ / to});
}

std::vector<std::string> Staging::put_in_place() {
  for (const auto& [from, to, clears_the_way] : steps_) {
    std::error_code error;
    if (clears_the_way) fs::remove_all(to, error);
    if (from.empty()) {
      fs::remove(to, error);
      if (error == std::errc::directory_not_empty) continue;
    } else {
      fs::rename(from, to, error);
    }
    if (error) failures_.push_back(fmt::format("{}: cannot be written: {}", to.string(), error.message()));
  }
  return failures_;
}

}  // namespace arena
