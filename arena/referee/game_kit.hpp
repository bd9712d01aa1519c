#pragma once

#include <arena/random.hpp>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/system/files.hpp"
#include "referee/seat.hpp"

namespace arena {

// A bundled bot that the arena plays itself, with no process and no clock.
using HouseBot = std::function<Message(const Call&, Random&)>;

// What a game that is a plugin has besides its rules.
struct GameKit {
  fs::path folder;                           // with its starter, its rubric and bots/
  std::string hash;                          // empty for a bundled game, whose rules never change
  std::map<std::string, std::string> files;  // all that playing and reporting need, by name in the folder
  std::map<std::string, HouseBot> house_bots;
  std::vector<fs::path> secrets;  // the files from which a bot could learn more than the header tells
  // The bytes of a library that is made from the students' header alone. The first call may have to build it.
  std::function<const std::string&()> rules_library;
};

constexpr std::size_t game_hash_size = 16;

constexpr auto game_name_rule = "a game's name is a letter, and then at most 39 letters, digits, - or _";
bool is_game_name(std::string_view name);

}  // namespace arena
