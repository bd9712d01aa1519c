#pragma once

#include <vector>

#include "referee/solver.hpp"

namespace arena::cakes {

// Whether the player whose turn it is wins with perfect play. `cakes` is at least 1.
bool mover_wins(int cakes, int last);

std::vector<int> winning_moves(int cakes, int last);

const Solver& pile_solver();

}  // namespace arena::cakes
