#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/unicode.hpp"
#include "tournament/entrant_list.hpp"
#include "tournament/variants.hpp"

namespace arena {
namespace {

// A bot's possible names, shortest first.
struct Candidates {
  std::vector<std::string> names;
  std::size_t current = 0;
};

fs::path full_path(const BotEntry& entry) {
  const fs::path path = fs::absolute(entry.path).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

fs::path without_extension(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) ? path : path.parent_path() / path.stem();
}

Candidates candidates_for(const BotEntry& entry, bool needs_extension) {
  if (entry.is_bundled()) return {{entry.path.stem().string(), entry.source}};
  const fs::path path = needs_extension ? full_path(entry) : without_extension(full_path(entry));
  Candidates candidates;
  fs::path name = path.filename();
  for (fs::path folder = path.parent_path();; folder = folder.parent_path()) {
    candidates.names.push_back(text::composed(name.string()) + variant_words(entry));
    if (!folder.has_relative_path()) break;
    name = folder.filename() / name;
  }
  candidates.current = std::min(entry.folders_in_name, candidates.names.size() - 1);
  return candidates;
}

}  // namespace

void name_after_files(const std::vector<Entrant*>& bots, std::unordered_set<std::string>& taken) {
  std::map<fs::path, std::unordered_set<std::string>> files_by_stem;  // ada.cpp beside ada.so
  for (const Entrant* bot : bots)
    files_by_stem[without_extension(full_path(*bot->entry))].insert(full_path(*bot->entry));
  std::vector<Candidates> all;
  all.reserve(bots.size());
  for (const Entrant* bot : bots) {
    all.push_back(
        candidates_for(*bot->entry, files_by_stem[without_extension(full_path(*bot->entry))].size() > 1));
  }

  for (bool lengthened = true; lengthened;) {
    lengthened = false;
    std::map<std::string, std::vector<Candidates*>> by_name;
    for (Candidates& candidates : all) by_name[candidates.names[candidates.current]].push_back(&candidates);
    for (const auto& [name, group] : by_name) {
      // No folder tells a file from itself.
      const auto is_first_again = [first = group[0]](const Candidates* rival) {
        return rival->names == first->names;
      };
      if (std::all_of(group.begin(), group.end(), is_first_again) && !taken.contains(name)) continue;
      for (Candidates* candidates : group) {
        if (candidates->current + 1 == candidates->names.size()) continue;
        ++candidates->current;
        lengthened = true;
      }
    }
  }
  for (std::size_t i = 0; i < bots.size(); ++i)
    bots[i]->name = claim_name(all[i].names[all[i].current], taken);
}

std::string claim_name(const std::string& wish, std::unordered_set<std::string>& taken) {
  std::string name = wish;
  for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{} ({})", wish, number);
  return name;
}

}  // namespace arena
