#pragma once

#include "players/building/cache.hpp"
#include "plugins/game.hpp"

namespace arena::plugin {

// Whether the path is a game.py, or a folder that has one and no game in C++.
bool is_python_game(const fs::path& path);

// It runs from a copy, so that editing it cannot change a running game. Messages call it `label`.
std::unique_ptr<PluginGame> load_python_game(const fs::path& path, const Cache& cache,
                                             const std::string& label);

std::unique_ptr<PluginGame> load_bundled_python_game(const std::string& name);

}  // namespace arena::plugin
