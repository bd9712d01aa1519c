#pragma once

#include "exploration/trial.hpp"
#include "exploration/turns.hpp"

namespace arena::cakes {

const Turns& turns();

// How the bot comes to its seat: by its own choice, or by the opponent's.
enum class Role { chooser, forced_first, forced_second };

// A sample is of one game.
Trial trial_of(int pile, Role role, Coverage coverage, std::uint64_t seed);

}  // namespace arena::cakes
