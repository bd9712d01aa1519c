#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "tournament/tournament.hpp"

namespace arena {

// Reads a list of bots, patterns, plans and plan files into the tournament's entrants and rejected rows.
// Its game and rules must be set. Gives warnings of what was left out.
std::vector<std::string> read_entrants(const config::Value& list, Tournament& tournament,
                                       Naming naming = Naming::shortest, bool needs_checked_uploads = false);

// A BOT: "builtin:NAME" or the path of a source file, a folder or a library. Only the first needs the game.
std::shared_ptr<BotEntry> read_bot_entry(const config::Value& bot, const Game* game);

// What to do with a file that was given as a bot, but is neither source nor library.
std::string not_a_bot(const fs::path& file);

// Names each of the bots after its file, telling those that collide apart by their folders, and adds the
// names to `taken`.
void name_after_files(const std::vector<Entrant*>& bots, std::unordered_set<std::string>& taken);

// `wish`, or `wish` with a number after it if that is taken. Adds the name to `taken`.
std::string claim_name(const std::string& wish, std::unordered_set<std::string>& taken);

}  // namespace arena
