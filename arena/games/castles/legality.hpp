#pragma once

#include <arena/castles.hpp>
#include <string>

#include "referee/plans.hpp"

namespace arena::castles {

// Empty if the plan is legal. Else why not, to follow a subject: "uses 97 of 100 soldiers".
std::string objection(const castles::Battle& rules, const Plan& plan);

// "has 9 numbers for 10 castles"
std::string wrong_length(std::size_t numbers, std::size_t castle_count);

}  // namespace arena::castles
