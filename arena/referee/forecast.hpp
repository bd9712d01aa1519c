#pragma once

#include <functional>
#include <initializer_list>
#include <vector>

#include "referee/seat.hpp"

namespace arena {

// The calls that a bot will get for as long as it gives the guessed answers, so that one trip to its process
// can carry them all. The bot still answers each, and the trip ends at the first answer that is different.
// The bot's process sees the guesses, so they may come only from what this bot has answered.
struct Forecast {
  std::vector<int> script;  // as in a protocol::Request
  bool ends_game = false;   // so that the destructor shares the trip

  void add(int method, std::initializer_list<int> arguments, int guess) {
    script.push_back(method);
    script.push_back(static_cast<int>(arguments.size()));
    for (const int argument : arguments) script.push_back(argument);
    script.push_back(guess);
  }
};

// Fills an empty forecast, beginning with the call that is about to be made, or leaves it empty.
using Foresight = std::function<void(const Call&, Forecast&)>;

}  // namespace arena
