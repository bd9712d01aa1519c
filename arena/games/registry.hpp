#pragma once

#include <vector>

#include "referee/game.hpp"

namespace arena {

// The games that are compiled into the arena. plugins/catalog.hpp finds any game.
const std::vector<const Game*>& games();

}  // namespace arena
