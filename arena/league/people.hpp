// A league keeps its members under their entrants' names, but a platform may give a name, which is an id of
// its own, to someone else.
#pragma once

#include "league/history.hpp"

namespace arena::league {

// Who gets the entrant's page.
std::vector<Student> owners_of(const Entrant& entrant);

struct Renumbering {
  std::vector<std::string> notes;
  std::vector<Student> former_ids;  // of the members who no longer have them
};

// Afterwards, the member under each entrant's name is the same person, or there is none. Where it is not
// clear who is who, it throws an InputError, and the history is as it was.
Renumbering follow_people(History& history, const Tournament& tournament);

}  // namespace arena::league
