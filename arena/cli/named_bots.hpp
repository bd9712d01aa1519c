#pragma once

#include "cli/command.hpp"
#include "tournament/tournament.hpp"

namespace arena::cli {

struct NamedBots {
  const Game* game = nullptr;  // null only if no bot loads and nothing else tells
  std::vector<std::shared_ptr<BotEntry>> entries;
};

// Prepares the BOTs of a command line. Unless the game is known, they tell it: by loading, by their
// builtin names or, if they do not compile, by the namespace that their source mentions.
NamedBots prepare_named_bots(const std::vector<std::string>& bots, const Game* game, BotFactory& factory,
                             const Limits& limits);

// Why nothing can be played when the game is null.
std::string explain_unknown_game(const NamedBots& bots);

// In a folder, passes over an untouched starter as a grading does. True if it did.
bool take_meant_bot(BotEntry& entry, const Game& game, const Limits& limits);

}  // namespace arena::cli
