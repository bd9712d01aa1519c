// All that a bot needs. Derive from one game's Player, and name the class in ARENA_BOT.
#pragma once

#if __cplusplus < 201703L
#error "The arena's SDK needs C++17 or later: add -std=c++17 to the compiler's flags."
#else

#include <arena/bot.hpp>
#include <arena/cakes.hpp>
#include <arena/castles.hpp>
#include <arena/random.hpp>
#include <arena/rpg.hpp>
#include <arena/war.hpp>

#endif
