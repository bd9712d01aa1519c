#pragma once

#include <optional>

#include "platforms/submissions.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena {

// The source that students begin with. It is the game's own, or else the language's general one, if either
// exists.
std::optional<std::string> find_starter(const Game& game, const Runtime& runtime);

// A handout has a starter in each language. One that comes back untouched gives way to a bot in the other.
void pass_over_starter(const Game& game, Submission& submission);

}  // namespace arena
