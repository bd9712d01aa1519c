#pragma once

#include "rules/solver.hpp"

namespace arena::castles {

const Solver& field_solver();

}  // namespace arena::castles
