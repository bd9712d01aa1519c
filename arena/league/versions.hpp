#pragma once

#include "base/text/reporter.hpp"
#include "league/history.hpp"

namespace arena::league {

// Prepares the entrants. No student's mistake stops the edition.
void prepare_uploads(Tournament& tournament, BotFactory& factory, int jobs, Reporter& reporter);

// Within a transaction, keeps each prepared entrant's bot as a new version if it has changed.
void add_versions(const Record& record, History& history, const Tournament& tournament);

// An entrant that does not build or load gives way to its last version that does, once those are exported.
// Gives the version that plays, by entrant's name.
std::map<std::string, int> choose_versions(const Record& record, History& history, Tournament& tournament,
                                           BotFactory& factory, Reporter& reporter);

}  // namespace arena::league
