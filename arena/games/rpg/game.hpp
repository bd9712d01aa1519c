#pragma once

#include "rules/game.hpp"

namespace arena::rpg {

const Game& game();

}  // namespace arena::rpg
