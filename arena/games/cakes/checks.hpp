#pragma once

#include <vector>

#include "referee/check.hpp"

namespace arena::cakes {

// wins_as_chooser, legal and converts_wins.
std::vector<CheckKind> pile_checks();

}  // namespace arena::cakes
