// ARENA_BOT, which turns a Player into a library that the arena can load.
#pragma once

#include <arena/detail/descriptor.hpp>
#include <arena/time.hpp>

// Write ARENA_BOT(MyBot) or ARENA_BOT(MyBot, "Title", "Author") once, after the class.
#define ARENA_BOT(...) ARENA_DETAIL_BOT(__VA_ARGS__, "", "", )

#define ARENA_DETAIL_BOT(Bot, title, author, ...)         \
  extern "C" const ::arena_bot_descriptor* arena_bot() {  \
    return ::arena::detail::describe<Bot>(title, author); \
  }
