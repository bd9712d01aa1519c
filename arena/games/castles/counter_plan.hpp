#pragma once

#include <optional>
#include <string>

#include "games/castles/game.hpp"

namespace arena::castles {

// The best fixed plan that was found against a bot, and how it fared in games that the search never saw.
struct CounterPlan {
  Plan plan;
  Tally tally;          // the plan's; it wins the games in which the bot faults
  std::string account;  // the plan, its share and what was covered, as printable lines
  std::optional<Failure> first_fault;
  std::optional<Failure> lost_game;  // one that the bot plays the same by itself

  double share() const { return tally.score() / static_cast<double>(tally.games()); }
};

// For a bot whose chance is the arena's, the result follows from the seed alone.
CounterPlan find_counter_plan(BotUnderTest& bot, const Battle& battle, std::uint64_t seed);

}  // namespace arena::castles
