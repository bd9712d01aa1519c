#pragma once

#include <arena/rpg.hpp>
#include <vector>

namespace arena::rpg {

// Encounters for grading, each with a solution: the edges of the rules first, then generated bosses in the
// given shop, then generated shops. `common` gives the goal, the hit points and the shop.
std::vector<Encounter> exam_encounters(const Encounter& common, int count, std::uint64_t seed);

}  // namespace arena::rpg
