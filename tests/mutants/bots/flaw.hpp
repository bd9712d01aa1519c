// The one flaw of a mutant. A game's bot is built once, and each mutant is a copy of that library with other
// bytes in `flaw`.
#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <exception>
#include <string>
#include <vector>

namespace mutant {

enum class Effect { weak, illegal, past_vector, past_string, past_array, overflow, no_return, null_pointer };

struct Flaw {
  int trigger = 0;  // one of its game's, with these two numbers; 0 never fires
  int first = 0, second = 0;
  Effect effect = Effect::weak;
  std::uint64_t mark = 0x9d2c'5680'7b1f'43a5;  // by which it is found in a library
};
inline Flaw flaw;

// What outlives a game.
struct Globals {
  int games = 0;
  int stale = 0;
};
inline Globals globals;

// While the search for a way to the flaw runs, undefined behaviour is thrown instead.
inline bool is_rehearsal = false;
struct Undefined : std::exception {};

// NOLINTBEGIN: these are the flaws.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"
inline int half_written(int number) {
  if (number == 0) return 0;
}
#pragma GCC diagnostic pop

// Gives the effect to play out, after any undefined behaviour. That leaves the answer right if it can.
inline bool has(Effect effect, bool fires) {
  if (!fires || flaw.effect <= Effect::illegal) return fires && flaw.effect == effect;
  if (is_rehearsal) throw Undefined();
  [[maybe_unused]] volatile int sink = 0;
  volatile int three = 3;
  int numbers[3] = {};
  int* volatile nowhere = nullptr;
  if (flaw.effect == Effect::past_vector) sink = std::vector<int>(3)[three];
  if (flaw.effect == Effect::past_string) sink = std::string("ab")[three];
  if (flaw.effect == Effect::past_array) sink = numbers[three];
  if (flaw.effect == Effect::overflow) sink = INT_MAX - 1 + three;
  if (flaw.effect == Effect::no_return) sink = half_written(three);
  if (flaw.effect == Effect::null_pointer) sink = *nowhere;
  return false;
}
// NOLINTEND

}  // namespace mutant
