#pragma once

#include "referee/solver.hpp"

namespace arena::castles {

const Solver& field_solver();

}  // namespace arena::castles
