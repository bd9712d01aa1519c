// Which member each entrant is. The record knows people by more than their ids, which a platform may give to
// others.
#pragma once

#include "league/history.hpp"

namespace arena::league {

// Who gets the entrant's page.
std::vector<Student> owners_of(const Entrant& entrant);

struct Renumbering {
  std::vector<std::string> notes;
  std::vector<std::string> former_ids;  // of the people who no longer have them
};

// Afterwards each entrant has a member of its name: that of the same people, or else a new one, which has no
// pseudonym yet.
Renumbering enrol(History& history, const Tournament& tournament);

}  // namespace arena::league
