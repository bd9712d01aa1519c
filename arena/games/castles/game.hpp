#pragma once

#include "referee/game.hpp"

namespace arena::castles {

const Game& game();

}  // namespace arena::castles
