#pragma once

#include <vector>

#include "tournament/tournament.hpp"

namespace arena {

// By entrant, the games between fixed plans that fall to the tournament's shard.
std::vector<Tally> war_of_plans(const Tournament& tournament, int jobs);

}  // namespace arena
