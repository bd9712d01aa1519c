#pragma once

#include <functional>
#include <set>

#include "players/sources/sources.hpp"

// Finds a Python bot's files. None of them is run here.
namespace arena {

// The top-level names in its import statements.
std::set<std::string> python_imports(const std::string& bytes);

bool has_player(const SourceFile& file);

using ReadFile = std::function<std::string(const std::string& name)>;

// All the named files, with the one that has the Player as the unit. Gives whether any has one.
bool fill_python_sources(Sources& sources, const std::vector<std::string>& names, const ReadFile& read);

// The file, and the modules and packages beside it that it imports. That folder may hold other people's bots,
// so whatever has a Player of its own is left out.
Sources gather_python_file(const fs::path& file);

}  // namespace arena
