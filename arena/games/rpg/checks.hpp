#pragma once

#include <vector>

#include "referee/check.hpp"

namespace arena::rpg {

// legal, meets_goal and optimal.
std::vector<CheckKind> loadout_checks();

}  // namespace arena::rpg
