#pragma once

#include "doctor/canaries.hpp"
#include "doctor/checkup.hpp"
#include "players/bot.hpp"

namespace arena {

// Adds a finding for each probe, and the cause of any that could not be tried.
void probe_bots(Workshop& workshop, const Canaries& canaries, Checkup& found);

}  // namespace arena
