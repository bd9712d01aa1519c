#pragma once

#include "base/text/reporter.hpp"
#include "tournament/tournament.hpp"

namespace arena {

Bot build_entry(const BotEntry& entry, const BotFactory& factory, BuildKind kind = BuildKind::optimised,
                std::size_t data_limit = largest_data_limit);

// Builds each bot and loads it once. Those that fail get the fault with which they will forfeit.
void prepare_bots(const std::vector<BotEntry*>& entries, BotFactory& factory, const Limits& limits, int jobs,
                  Reporter& reporter);

// A bot for another game is an InputError where the user named it, and forfeits where a pattern matched it.
void require_game(BotEntry& entry, const std::string& game);

// Both of the above, for all of a tournament's bots.
void prepare_entrants(Tournament& tournament, BotFactory& factory, int jobs, Reporter& reporter);

}  // namespace arena
