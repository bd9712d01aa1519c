#pragma once

#include <optional>
#include <set>
#include <string>

#include "players/sources/sources.hpp"

namespace arena {

// How a bot's C++ sources reach the SDK, where nothing on the way but a macro could change what it means.
struct Preamble {
  std::string header;            // the first of the SDK's, in every unit
  std::set<std::string> macros;  // defined or asked about before it
};

// Only comments, standard headers, #define, include guards and the bot's own headers of that kind may come
// before the SDK.
std::optional<Preamble> preamble_of(const Sources& sources);

}  // namespace arena
