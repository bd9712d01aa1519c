#pragma once

#include <functional>
#include <stdexcept>
#include <vector>

#include "referee/seat.hpp"

namespace arena {

// The calls that a bot will get for as long as it gives the guessed answers, so that one trip to its process
// can carry them all. The bot still answers each, and the trip ends at the first answer that is different.
// The bot's process sees the guesses, so they must never come from the solver.
struct Forecast {
  struct Exchange {
    const Call* call;  // both outlive the game
    const Message* guess;
  };
  std::vector<Exchange> exchanges;
  bool ends_game = false;  // so that the destructor shares the trip
};

// Fills an empty forecast, beginning with the call that is about to be made, or leaves it empty.
using Foresight = std::function<void(const Call&, Forecast&)>;

// The bot answered as guessed, and yet the referee went on otherwise.
struct UnforeseenCall : std::logic_error {
  UnforeseenCall() : std::logic_error("a game left its forecast") {}
};

inline bool asks_the_same(const Call& one, const Call& another) {
  return one.method == another.method && one.arguments == another.arguments;
}

}  // namespace arena
