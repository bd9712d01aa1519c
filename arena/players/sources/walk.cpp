#include "players/sources/walk.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/system/errors.hpp"
#include "base/system/interrupt.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

void walk_beneath(const fs::path& folder, const std::string& prefix,
                  const std::function<bool(const std::string&, EntryKind)>& visit) {
  std::set<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    names.insert(entry->path().filename().string());
  }
  if (error) fail_on_path(folder.string() + ": cannot be read", error.value());
  for (const std::string& name : names) {
    check_interrupt();
    if (is_clutter(name)) continue;
    const EntryKind kind = kind_of(folder / name);
    if (visit(prefix + name, kind) && kind == EntryKind::folder) {
      walk_beneath(folder / name, prefix + name + "/", visit);
    }
  }
}

}  // namespace

void walk_folder(const fs::path& folder, const std::function<bool(const std::string&, EntryKind)>& visit) {
  walk_beneath(folder, "", visit);
}

EntryKind kind_of(const fs::path& path) {
  std::error_code error;
  switch (fs::symlink_status(path, error).type()) {
    case fs::file_type::regular: return EntryKind::file;
    case fs::file_type::symlink: return EntryKind::link;
    case fs::file_type::directory:
      return ::access(path.c_str(), R_OK | X_OK) == 0 ? EntryKind::folder : EntryKind::unreadable;
    default: return error ? EntryKind::unreadable : EntryKind::special;
  }
}

std::string left_out_note(const std::string& name, EntryKind kind) {
  if (kind == EntryKind::link) return name + " was left out: it is a link";
  if (kind == EntryKind::unreadable) return name + " was left out: it cannot be read";
  return name + " was left out: it is not an ordinary file";
}

std::string read_source(const fs::path& path) {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  if (!error) check_source_limits(1, size);
  return read_file(path, source_size_limit);
}

std::vector<SourceFile> read_folder(const fs::path& folder, std::size_t file_size_limit) {
  std::vector<SourceFile> files;
  walk_folder(folder, [&](const std::string& name, EntryKind kind) {
    if (kind == EntryKind::file) files.push_back({name, read_file(folder / name, file_size_limit)});
    return true;
  });
  return files;
}

std::vector<SourceFile> read_folder_or_nothing(const fs::path& folder, std::size_t file_size_limit) {
  try {
    std::vector<SourceFile> files = read_folder(folder, file_size_limit);
    std::ranges::sort(files, {}, &SourceFile::name);
    return files;
  } catch (const InputError&) {
    return {};
  }
}

void write_folder(const fs::path& folder, const std::vector<SourceFile>& files) {
  write_temporary_folder(folder, files);
  for (const SourceFile& file : files) flush_to_disk(folder / file.name);
}

void write_temporary_folder(const fs::path& folder, const std::vector<SourceFile>& files) {
  make_folders(folder);
  for (const SourceFile& file : files) {
    make_folders((folder / file.name).parent_path());
    write_temporary_file(folder / file.name, file.contents());
  }
}

}  // namespace arena
