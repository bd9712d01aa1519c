#pragma once

#include <string>
#include <vector>

#include "tournament/store/database.hpp"
#include "tournament/tournament.hpp"

namespace arena {

// Refuses, by naming the difference, to go on with a stored run under other settings.
void require_same_settings(const Database& database, const Tournament& stored, const Tournament& current);

// Gives the current entrants their stored ids, and drops what changed entrants had played and what was
// left half done. An entrant that left the config keeps its games, uncounted, in case it returns.
// The notes say what is kept and what changed.
std::vector<std::string> resume_run(const Database& database, Tournament stored, Tournament& current,
                                    const Protections& protections);

// So that the rounds go on as they began, though another arena or another edition would seat them otherwise.
void keep_seating(const Tournament& stored, Tournament& current);

// Takes these entrants out of the run, and drops their games.
void withdraw(const Database& database, Tournament& tournament, const std::vector<int>& ids);

// The first setting in which two tournaments differ, as in `limits.move is "50ms", not "100ms"`; or empty.
// Entrants and shards are not compared.
std::string setting_difference(const Tournament& found, const Tournament& expected);

// Whether the games that one entrant played hold for the other.
bool plays_the_same(const Entrant& one, const Entrant& another);

}  // namespace arena
