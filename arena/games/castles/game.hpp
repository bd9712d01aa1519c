#pragma once

#include "rules/game.hpp"

namespace arena::castles {

const Game& game();

}  // namespace arena::castles
