#pragma once

#include "players/bot.hpp"
#include "players/doctor/canaries.hpp"
#include "players/doctor/checkup.hpp"

namespace arena {

// Adds a finding for each probe, and the cause of any that could not be tried.
void probe_bots(BotFactory& factory, const Canaries& canaries, Checkup& found);

}  // namespace arena
