#pragma once

#include <arena/random.hpp>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/system/files.hpp"
#include "referee/seat.hpp"

namespace arena {

// A bundled bot that the arena plays itself, with no process and no clock.
using HouseBot = std::function<Message(const Call&, Random&)>;

// What every game has besides its rules.
struct GameKit {
  using Files = std::map<std::string, std::string>;  // by name in the folder

  std::string label;   // what messages call the game
  std::string hash{};  // empty for a bundled game, whose rules never change
  fs::path folder;
  Files files{};         // all that playing and reporting need: such as its header, picture.js and bots/
  std::string header{};  // the name of the file that bots are built with; empty if the SDK has the rules
  fs::path starter{};    // without a language's extension
  fs::path rubric{};
  std::map<std::string, fs::path> bots{};  // each builtin:NAME that has a source or a library
  std::map<std::string, HouseBot> house_bots{};
  std::vector<fs::path> secrets{};  // the files from which a bot could learn more than the header tells

  // With a header: the bytes of a library that is made from it alone. The first call may have to build it.
  std::function<const std::string&()> rules_library{};
  // The checks that are in the game's files.
  std::function<std::set<std::string>()> own_checks{};
  // Files that play as the game does, but hold none of those checks. Nothing if they cannot be left out.
  std::function<std::optional<Files>()> files_without_checks{};

  const std::string* find(const std::string& name) const;  // among the files, or null
  // Adds the file of that name in the folder, if there is one.
  void add_file(const std::string& name);
};

// Of a game that is compiled into the arena.
GameKit installed_kit(const std::string& game);

constexpr std::size_t game_hash_size = 16;

constexpr auto game_name_rule = "a game's name is a letter, and then at most 39 letters, digits, - or _";
bool is_game_name(std::string_view name);

}  // namespace arena
