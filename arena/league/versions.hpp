#pragma once

#include "base/text/reporter.hpp"
#include "league/history.hpp"

namespace arena::league {

// Prepares the entrants, and keeps each one's bot as a new version if it has changed. One that does not build
// or load gives way to its last version that does. Gives the version that plays, by entrant's name.
std::map<std::string, int> prepare_versions(Tournament& tournament, History& history, const fs::path& folder,
                                            BotFactory& factory, int jobs, Reporter& reporter);

}  // namespace arena::league
