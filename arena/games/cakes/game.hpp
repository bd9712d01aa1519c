#pragma once

#include "referee/game.hpp"

namespace arena::cakes {

constexpr int pile_limit = 1'000'000;

inline Setup make_setup(int pile, Side chooser) { return {{pile, static_cast<int>(chooser)}, {}}; }

const Game& game();

}  // namespace arena::cakes
