#include <fmt/core.h>

#include <algorithm>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/runtimes/cpp/cpp.hpp"
#include "players/runtimes/cpp/includes.hpp"
#include "players/sources/names.hpp"

namespace arena::cpp {
namespace {

using Reach = std::map<std::string, std::set<std::string>>;  // of each file

// Sources, and headers that declare a bot. Of those that are alike in all they include, the topmost.
std::vector<std::string> distinct_candidates(const CodeFiles& files, const Reach& reach,
                                             std::vector<std::string>& notes) {
  std::vector<std::string> names;
  std::map<std::string, std::string> hashes;
  for (const auto& [name, file] : files) {
    if (runtime().has_source(name) || file.outline.declares_bot) names.push_back(name);
    hashes[name] = sha256(text::replaced(file.bytes, "\r", ""));
  }
  std::ranges::stable_sort(
      names, {}, [](const std::string& name) { return std::pair(name_parts(name).size(), name.size()); });
  std::map<std::multiset<std::string>, std::string> originals;
  std::vector<std::string> distinct;
  for (const std::string& name : names) {
    std::multiset<std::string> content{"=" + hashes.at(name)};
    for (const std::string& part : reach.at(name)) content.insert(hashes.at(part));
    const auto [original, fresh] = originals.emplace(content, name);
    if (fresh) distinct.push_back(name);
    if (!fresh) add_note(notes, fmt::format("{} was left out: it is a copy of {}", name, original->second));
  }
  std::ranges::sort(distinct);
  return distinct;
}

// Whichever the build took, it might be a backup.
void refuse_two_versions(const std::vector<std::string>& units, const CodeFiles& files) {
  std::multimap<std::string, std::string> by_base_name;
  for (const std::string& name : units) {
    const auto [first, end] = by_base_name.equal_range(folded_name(base_name(name)));
    for (auto other = first; other != end; ++other) {
      if (!define_alike(files.at(name).outline.defined, files.at(other->second).outline.defined)) continue;
      throw UnusableSources(text::printable(
          fmt::format("it is unclear which version is meant: {} or {}", other->second, name)));
    }
    by_base_name.emplace(folded_name(base_name(name)), name);
  }
}

}  // namespace

std::vector<std::string> choose_units(const CodeFiles& files, std::vector<std::string>& notes) {
  Reach reach;
  for (const auto& [name, file] : files) reach[name] = reach_of(name, files);
  std::vector<std::string> units = distinct_candidates(files, reach, notes);
  if (units.empty()) throw NoSource();
  const auto is_bot = [&](const std::string& name) { return files.at(name).outline.declares_bot; };
  if (std::ranges::count_if(units, is_bot) > 1) {
    std::erase_if(units, std::not_fn(is_bot));
    throw UnusableSources(text::printable("it is unclear which bot is meant: ARENA_BOT stands in each of " +
                                          text::joined(units)));
  }
  // Any other file that includes a source may be a test, so the build decides.
  const auto absorbs = [&](const std::string& whole, const std::string& part) {
    if (whole == part || !reach.at(whole).contains(part)) return false;
    return is_bot(whole) || (runtime().has_header(part) && fs::path(part).stem() == fs::path(whole).stem());
  };
  for (const std::string& part : std::vector(units)) {
    if (std::ranges::any_of(units, [&](const std::string& whole) { return absorbs(whole, part); }))
      std::erase(units, part);
  }
  refuse_two_versions(units, files);
  return units;
}

}  // namespace arena::cpp
