#pragma once

#include <string>

#include "tournament/tournament.hpp"

namespace arena {

// The first setting in which two tournaments differ, as in `limits.move is "50ms", not "100ms"`; or empty.
// Entrants and shards are not compared.
std::string setting_difference(const Tournament& found, const Tournament& expected);

// Whether the games that one entrant played hold for the other.
bool plays_the_same(const Entrant& one, const Entrant& another);

}  // namespace arena
