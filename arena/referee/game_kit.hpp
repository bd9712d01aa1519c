#pragma once

#include <arena/random.hpp>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/config/value.hpp"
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
  // Of a game in Python: NAME.py and what that needs, which Python bots get in place of that library.
  Files python_rules{};
  // A bot in another language cannot run those, so it is sent this: the legal moves, and then the position.
  std::function<Message(const Message& position)> with_legal_moves{};
  // For a starter that suits any game. It is empty if the game's library does not tell it.
  std::string position_in_cpp{};
  bool lists_moves = true;
  // The checks that are in the game's files.
  std::function<std::set<std::string>()> own_checks{};
  struct HandoutNeeds {
    bool with_checks = true;
    std::vector<config::Value> own_rules{}, secret_rules{};  // of the tests that students can run, and cannot
  };
  // Files that play as the game does under the students' own rules, and hold no more than that takes. Nothing
  // if the checks cannot be left out.
  std::function<std::optional<Files>(const HandoutNeeds&)> files_for_students{};
  std::set<std::string> packages{};  // that a game in Python imports

  // What a student reads, and keeps beside their bot: the header, and any rules in Python.
  Files public_files() const;
  std::string rules_file() const {
    return python_rules.empty() ? header : fs::path(header).replace_extension(".py").string();
  }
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
