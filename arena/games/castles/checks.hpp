#pragma once

#include <vector>

#include "referee/check.hpp"

namespace arena::castles {

// legal: for varied castles, values, soldiers and rounds.
std::vector<CheckKind> battle_checks();

}  // namespace arena::castles
