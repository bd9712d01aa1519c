#pragma once

#include "referee/game.hpp"

namespace arena::cakes {

// Each configured pile twice, with each side as the chooser once.
std::shared_ptr<const Rules> read_piles(const config::Value& rules);

}  // namespace arena::cakes
