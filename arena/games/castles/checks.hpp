#pragma once

#include <vector>

#include "rules/check.hpp"

namespace arena::castles {

// legal: for varied castles, values, soldiers and rounds.
std::vector<CheckKind> battle_checks();

}  // namespace arena::castles
