#pragma once

#include "tournament/tournament.hpp"

namespace arena {

// Reads a list of bots, patterns, plans and plan files into the tournament's entrants and rejected rows.
// Its game and rules must be set. Gives warnings of what was left out.
std::vector<std::string> read_entrants(const config::Value& list, Tournament& tournament);

// A BOT: "builtin:NAME" or the path of a source file, a folder or a library.
std::shared_ptr<BotEntry> read_bot_entry(const config::Value& bot, const std::string& game);

// What to do with a file that was given as a bot, but is neither source nor library.
std::string not_a_bot(const fs::path& file);

}  // namespace arena
