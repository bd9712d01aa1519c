#pragma once

#include "referee/game.hpp"

namespace arena {

// The calls that a bot will get for as long as it gives these answers, so that one trip to its process can
// carry them all. The last answer is not looked at. None has texts.
struct ExpectedCall {
  Call call;
  Message answer;
};
using Forecast = std::vector<ExpectedCall>;

// For the bot on side 0, in a game that begins with these turns.
Forecast forecast_of(const Game& game, const Setup& setup, const std::vector<Turn>& turns);

}  // namespace arena
