#pragma once

#include "players/sources/includes.hpp"

namespace arena {

// The files to compile, sorted. Each source that is left out gets a note. Throws UnusableSources.
std::vector<std::string> choose_units(const CodeFiles& files, std::vector<std::string>& notes);

}  // namespace arena
