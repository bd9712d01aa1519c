#include <fmt/core.h>

#include <algorithm>

#include "base/text/words.hpp"
#include "players/runtimes/cpp/cpp.hpp"
#include "players/runtimes/cpp/includes.hpp"
#include "players/sources/names.hpp"
#include "players/sources/walk.hpp"

namespace arena::cpp {
namespace {

// The folder's entry of that name, else its only one of that name in another letter case, else "".
std::string entry_named(const fs::path& folder, const std::string& name) {
  std::error_code error;  // an #include may name any folder, and must not stop the run
  if (fs::exists(fs::symlink_status(folder / name, error))) return name;
  std::vector<std::string> alike;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::string other = entry->path().filename().string();
    if (folded_name(other) == folded_name(name)) alike.push_back(other);
  }
  return alike.size() == 1 ? alike.front() : "";
}

struct NeighbourFinder {
  fs::path root;
  std::vector<std::string> named;
  std::vector<std::string>* notes;

  std::string operator()(const std::string& from, const Include& include) const {
    if (!include.quoted || include.spelling.starts_with('/')) return "";
    bool is_outside = true;
    for (const std::string& start : {folder_prefix(from), folder_prefix(named.front())}) {
      const std::string wanted = contained_name(start + include.spelling).value_or("");
      for (const std::string& file : named) {
        const std::string home = folder_prefix(file);
        if (wanted.empty() || !wanted.starts_with(home)) continue;
        is_outside = false;
        std::string found = follow(home, wanted.substr(home.size()));
        if (!found.empty() && (found != from || found == wanted)) return found;
      }
    }
    if (is_outside) {
      add_note(*notes, fmt::format("{} was left out: it lies outside the folder of {}",
                                   text::in_quotes(include.spelling), from));
    }
    return "";
  }

  std::string follow(std::string name, const std::string& rest) const {
    for (const std::string& part : name_parts(rest)) {
      const std::string entry = entry_named(root / name, part);
      if (entry.empty()) return "";
      name += entry;
      if (std::ranges::find(named, name) != named.end()) return name;
      const EntryKind kind = kind_of(root / name);
      if (kind != EntryKind::file && kind != EntryKind::folder) {
        add_note(*notes, left_out_note(name, kind));
        return "";
      }
      if (kind == EntryKind::folder) name += '/';
    }
    if (name.empty() || name.ends_with('/')) return "";
    if (runtime().has_header(name)) return name;
    add_note(*notes,
             name + " was left out: a source file brings only headers along; name its folder instead");
    return "";
  }
};

}  // namespace

fs::path common_folder(const std::vector<fs::path>& absolute_files) {
  fs::path folder = absolute_files.front().parent_path();
  for (const fs::path& file : absolute_files) {
    while (!is_within(file, folder)) folder = folder.parent_path();
  }
  return folder;
}

FileSupply supply_beside(const fs::path& root, const std::vector<std::string>& named,
                         std::vector<std::string>& notes) {
  return {NeighbourFinder{root, named, &notes},
          [root](const std::string& name) { return read_source(root / name); }};
}

}  // namespace arena::cpp
