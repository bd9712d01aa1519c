#include <fmt/core.h>

#include <algorithm>

#include "base/system/hashing.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "players/sources/includes.hpp"
#include "players/sources/names.hpp"

namespace arena {
namespace {

using NameSet = std::set<std::string>;

bool overlap(const NameSet& some, const NameSet& others) {
  return std::ranges::any_of(some, [&](const std::string& name) { return others.contains(name); });
}

std::string folded_stem(const std::string& name) { return folded_name(fs::path(name).stem().string()); }

class UnitChooser {
 public:
  UnitChooser(const CodeFiles& files, std::vector<std::string>& notes) : files_(files), notes_(notes) {
    for (const auto& [name, file] : files) {
      reach_[name] = reach_of(name, files);
      std::string bytes = file.bytes;
      std::erase(bytes, '\r');
      hashes_[name] = sha256(bytes);
    }
  }

  std::vector<std::string> choose() {
    std::vector<std::string> open = distinct_candidates();
    if (open.empty()) throw NoSource();
    const std::string bot = only_bot(open);
    const auto plain = std::ranges::find_if(open, [&](auto& name) { return !outline(name).has_main(); });
    take(!bot.empty() ? bot : plain != open.end() ? *plain : open.front());
    const NameSet bots_functions = bot.empty() ? NameSet() : defined_;
    // What one unit declares can make another needed.
    for (std::size_t before = 0; before != taken_.size();) {
      before = taken_.size();
      for (const std::string& name : open) {
        if (!seen_.contains(name) && is_needed(name, bot)) take(name);
      }
    }
    for (const std::string& name : open) {
      if (!seen_.contains(name)) take_unless_stray(name, bot, bots_functions);
    }
    std::vector<std::string> units;
    for (const std::string& name : taken_) {
      const auto includes_it = [&](const std::string& other) {
        return other != name && reaches(other, name);
      };
      if (std::ranges::none_of(taken_, includes_it)) units.push_back(name);
    }
    refuse_two_versions(units);
    return units;
  }

 private:
  const Outline& outline(const std::string& name) const { return files_.at(name).outline; }
  bool reaches(const std::string& from, const std::string& to) const { return reach_.at(from).contains(to); }

  // Sources, and headers that declare a bot. Of those that are alike in all they include, the topmost.
  std::vector<std::string> distinct_candidates() {
    std::vector<std::string> names;
    for (const auto& [name, file] : files_) {
      if (is_source_name(name) || file.outline.declares_bot) names.push_back(name);
    }
    const auto rank = [](const std::string& name) { return std::pair(name_parts(name).size(), name.size()); };
    std::ranges::stable_sort(names, {}, rank);
    std::map<std::multiset<std::string>, std::string> originals;
    std::vector<std::string> distinct;
    for (const std::string& name : names) {
      std::multiset<std::string> content{"=" + hashes_.at(name)};
      for (const std::string& part : reach_.at(name)) content.insert(hashes_.at(part));
      const auto [original, fresh] = originals.emplace(content, name);
      if (fresh) distinct.push_back(name);
      if (!fresh)
        add_note(notes_, fmt::format("{} was left out: it is a copy of {}", name, original->second));
    }
    return distinct;
  }

  std::string only_bot(const std::vector<std::string>& candidates) const {
    std::vector<std::string> bots;
    for (const std::string& name : candidates) {
      if (outline(name).declares_bot) bots.push_back(name);
    }
    if (bots.size() < 2) return bots.empty() ? "" : bots.front();
    std::ranges::sort(bots);
    throw UnusableSources(text::printable(
        fmt::format("it is unclear which bot is meant: ARENA_BOT stands in each of {}", text::joined(bots))));
  }

  void take(const std::string& name) {
    taken_.insert(name);
    for (const std::string& part : reach_.at(name)) {
      if (!seen_.insert(part).second) continue;
      declared_.insert(outline(part).declared.begin(), outline(part).declared.end());
      defined_.insert(outline(part).defined.begin(), outline(part).defined.end());
      if (is_header_name(part)) header_stems_.insert(folded_stem(part));
      has_sdk_ = has_sdk_ || std::ranges::any_of(outline(part).includes, [](const Include& include) {
                   return text::lower(include.spelling).starts_with("arena");
                 });
    }
  }

  bool is_needed(const std::string& name, const std::string& bot) const {
    // A bot that does not include the SDK compiles only as a part of the file that includes it.
    if (reaches(name, bot) && !has_sdk_) return true;
    if (header_stems_.contains(folded_stem(name)) && !outline(name).has_main()) return true;
    return std::ranges::any_of(outline(name).defined, [&](const std::string& function) {
      return declared_.contains(function) && !defined_.contains(function);
    });
  }

  // The outline misses variables and operators, so a source stays unless something speaks against it.
  void take_unless_stray(const std::string& name, const std::string& bot, const NameSet& bots_functions) {
    const auto is_part_of_program = [&](const auto& other) {
      return other.second.outline.has_main() && !taken_.contains(other.first) && reaches(other.first, name);
    };
    if (std::ranges::any_of(files_, is_part_of_program)) {
      add_note(notes_, name + " was left out: it belongs to a program with its own main(), not to the bot");
    } else if (repeats(name, bots_functions)) {
      // Linked with the bot, an earlier draft of its class could silently replace the bot's functions.
      add_note(notes_,
               fmt::format("{} was left out: it repeats functions of {}, but has no ARENA_BOT", name, bot));
    } else {
      take(name);
    }
  }

  // A free function that is declared ahead may well be an overload.
  bool repeats(const std::string& name, const NameSet& functions) const {
    return std::ranges::any_of(outline(name).defined, [&](const std::string& function) {
      return functions.contains(function) && !(function.starts_with("::") && declared_.contains(function));
    });
  }

  void refuse_two_versions(const std::vector<std::string>& units) const {
    std::map<std::string, std::string> by_base_name;
    for (const std::string& name : units) {
      const auto [other, fresh] = by_base_name.emplace(folded_name(base_name(name)), name);
      if (fresh || !overlap(outline(name).defined, outline(other->second).defined)) continue;
      throw UnusableSources(text::printable(
          fmt::format("it is unclear which version is meant: {} or {}", other->second, name)));
    }
  }

  const CodeFiles& files_;
  std::vector<std::string>& notes_;
  std::map<std::string, NameSet> reach_;
  std::map<std::string, std::string> hashes_;
  NameSet taken_;
  NameSet seen_;  // the taken files and all that they include; the rest describes these
  NameSet declared_;
  NameSet defined_;
  NameSet header_stems_;
  bool has_sdk_ = false;
};

}  // namespace

std::vector<std::string> choose_units(const CodeFiles& files, std::vector<std::string>& notes) {
  return UnitChooser(files, notes).choose();
}

}  // namespace arena
