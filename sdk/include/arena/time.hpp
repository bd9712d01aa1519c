// How long a bot may still think.
#pragma once

#include <chrono>
#include <cstdint>

#if defined(__ELF__)
// The arena's host has these, and a unit test does not.
extern "C" __attribute__((weak, visibility("default"))) std::int64_t arena_nanoseconds_left();
extern "C" __attribute__((weak, visibility("default"))) std::int64_t arena_game_nanoseconds_left();
#endif

namespace arena {

namespace detail {

// In a unit test. Unless it is set, the clock starts when it is next asked.
inline std::chrono::steady_clock::time_point& test_deadline() {
  static std::chrono::steady_clock::time_point deadline;
  return deadline;
}

}  // namespace detail

// For a unit test that calls a Player's methods itself: gives the next call so much time.
template <class = void>
void restart_clock(std::chrono::nanoseconds time = std::chrono::milliseconds(100)) {
  detail::test_deadline() = std::chrono::steady_clock::now() + time;
}

// What the current call may still take without being late. Leave a margin: `while (arena::time_left() > 5ms)
// think();`. In a unit test, each new Player has 100 ms. Being a template, it gives way to a bot's own
// function.
template <class = void>
std::chrono::nanoseconds time_left() {
#if defined(__ELF__)
  if (arena_nanoseconds_left != nullptr) return std::chrono::nanoseconds(arena_nanoseconds_left());
#endif
  if (detail::test_deadline().time_since_epoch().count() == 0) restart_clock();
  const std::chrono::nanoseconds left = detail::test_deadline() - std::chrono::steady_clock::now();
  return left.count() > 0 ? left : std::chrono::nanoseconds(0);
}

// What is left of the time for all the bot's moves in this game. Without such a limit, it is 24 hours.
template <class = void>
std::chrono::nanoseconds game_time_left() {
#if defined(__ELF__)
  if (arena_game_nanoseconds_left != nullptr) return std::chrono::nanoseconds(arena_game_nanoseconds_left());
#endif
  return std::chrono::hours(24);
}

}  // namespace arena
