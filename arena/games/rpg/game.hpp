#pragma once

#include "referee/game.hpp"

namespace arena::rpg {

const Game& game();

}  // namespace arena::rpg
