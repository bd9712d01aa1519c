// All that a bot needs. Derive from one game's Player, and name the class in ARENA_BOT.
#pragma once

// Before version 16, clang starts as C++14, but has all of C++17's syntax. The SDK keeps to C++14's library.
#if __cplusplus < 201703L && !(defined(__clang__) && __cplusplus >= 201402L)
#error "The arena's SDK needs C++17 or later: add -std=c++17 to the compiler's flags."
#else

#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
#endif

#include <arena/bot.hpp>
#include <arena/cakes.hpp>
#include <arena/castles.hpp>
#include <arena/random.hpp>
#include <arena/rpg.hpp>
#include <arena/war.hpp>

#if defined(__clang__)
#pragma clang diagnostic pop
#endif

#endif
