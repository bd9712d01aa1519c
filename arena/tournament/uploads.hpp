// Entrants from a course platform's download.
#pragma once

#include "platforms/submissions.hpp"
#include "tournament/tournament.hpp"

namespace arena {

// One for each student or group of a `submissions` item, named by the ids of all its members.
// `must_be_checked` refuses a site that does not know yet which uploads work.
std::vector<Entrant> read_uploads(const config::Value& item, const Game& game, const Limits& limits,
                                  bool must_be_checked, std::vector<std::string>& warnings);

// The same for a download that has been read. `meant` is the bot's file, or empty.
std::vector<Entrant> entrants_of(Download download, const fs::path& path, const Game& game,
                                 const std::string& meant);

// Unpacks them beneath the folder, so that the commands that replay their games have a bot to name.
void keep_uploads(Tournament& tournament, const fs::path& folder);

}  // namespace arena
