// Variants of one bot: the same sources with other values for some names.
#pragma once

#include <utility>

#include "players/sources/sources.hpp"

namespace arena {

using Defines = std::vector<std::pair<std::string, std::string>>;  // names and values

// Why this cannot be defined; empty if it can.
std::string objection_to_define(const std::string& name, const std::string& value);

// A variant is written bot.cpp@NOISE=2,DEPTH=3. Splitting gives no defines for any other BOT.
std::pair<std::string, Defines> split_variant(const std::string& bot);
std::string variant_of(const std::string& bot, const Defines& defines);

// In each file, the value takes the place of the name's default.
// Throws UnusableSources where that could have no effect.
Sources with_defines(Sources sources, const Defines& defines);

}  // namespace arena
