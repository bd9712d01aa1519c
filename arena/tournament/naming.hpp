#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "tournament/tournament.hpp"

namespace arena {

// Names each of the bots after its file, telling those that collide apart by their folders, and adds the
// names to `taken`.
void name_after_files(const std::vector<Entrant*>& bots, std::unordered_set<std::string>& taken);

// `wish`, or `wish` with a number after it if that is taken. Adds the name to `taken`.
std::string claim_name(const std::string& wish, std::unordered_set<std::string>& taken);

}  // namespace arena
