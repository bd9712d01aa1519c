#pragma once

#include "plugins/library.hpp"

namespace arena::plugin {

// Up to `count` different positions from late in random games, small enough to solve and with this value.
std::vector<Message> sample_endgames(const GameLibrary& game, const std::vector<Message>& openings, int value,
                                     std::size_t count, std::uint64_t seed);

}  // namespace arena::plugin
