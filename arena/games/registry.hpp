#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "referee/game.hpp"

namespace arena {

// Every game that this program plays. Add to it only before anything else runs.
std::vector<const Game*>& games();

std::vector<std::string> game_names();
const Game* find_game(std::string_view name);

// The game that the value names, or an InputError.
const Game& read_game(const config::Value& name);

}  // namespace arena
