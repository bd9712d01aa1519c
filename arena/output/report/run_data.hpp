// The parts of a run's data, which a report and a league's pages put together.
#pragma once

#include "output/report/stories.hpp"

namespace arena::page {

// All of a run's data but its entrants, games and faults.
Json heading_json(const Source& source);

// Adds the faults, and the games or why they cannot be shown.
void add_games(Json& run, const Source& source, const Roster& roster, const GameBudget& budget);

// The last rounds of a knockout.
void add_bracket(Json& run, const Source& source, const Roster& roster);

}  // namespace arena::page
