#pragma once

#include "output/report/stories.hpp"

namespace arena::page {

// Adds one account for each bot and kind of fault, best bots first. Unless `stories` is null, it gets a game
// of each.
void add_faults(Json& run, const Source& source, const Roster& roster, const Sides& sides, Stories* stories);

}  // namespace arena::page
