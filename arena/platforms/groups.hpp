#pragma once

#include <map>
#include <set>

#include "platforms/gradebook.hpp"

namespace arena {

// The members of each group, by its name.
using Groups = std::map<std::string, std::vector<RosterEntry>>;

// The CSV that Canvas exports of a group set. Throws InputError.
Groups read_groups(const fs::path& file);

// Gives each member the group's submission. Where members handed in different work, all of them need review,
// unless all but one are among those who have `yielded` to a teammate. Gives whether any group has work.
bool share_within_groups(const Groups& groups, const std::set<std::string>& yielded, Download& download);

Submission as_member(Submission work, const RosterEntry& member, const std::string& group);

// Puts it in its place by id, instead of any that has the same.
void put_submission(std::vector<Submission>& submissions, Submission submission);

}  // namespace arena
