#pragma once

#include "referee/game.hpp"

// Castles (Colonel Blotto). battle.hpp has its setup and call, plan_files/ reads fixed plans, and war/ fights
// them by the million.
namespace arena::castles {

const Game& game();

}  // namespace arena::castles
