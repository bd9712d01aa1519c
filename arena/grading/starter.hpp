#pragma once

#include <optional>

#include "players/runtimes/runtime.hpp"

namespace arena {

// The source that students begin with. Nothing if a game of one's own has none in C++.
std::optional<std::string> find_starter(const Game& game, const Runtime& runtime);

}  // namespace arena
