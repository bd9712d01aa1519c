// The games between two fixed plans. They need no process and are never stored, but played whenever wanted.
#pragma once

#include "tournament/tournament.hpp"

namespace arena {

// By entrant, all those that fall to the tournament's shard.
std::vector<Tally> war_of_plans(const Tournament& tournament, int jobs);

// Both give nothing unless the two entrants are plans that meet. All games of such a pair end alike.
std::optional<Result> result_of_plans(const Tournament& tournament, const Entrant& one,
                                      const Entrant& another);
std::optional<GameRecord> play_plans(const Tournament& tournament, const Pairing& pairing,
                                     const Setup& setup);

FunctionSeat plan_seat(const Plan& plan);

}  // namespace arena
