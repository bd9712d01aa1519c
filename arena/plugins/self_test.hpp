#pragma once

#include "referee/game.hpp"

namespace arena {

struct RandomGames {
  std::int64_t games = 0;
  std::int64_t moves = 0;  // no batch of games is begun after so many
  std::uint64_t seed = 0;
  int jobs = 1;
  bool thorough = false;   // also tell each game, and try wrong and typed answers
  std::size_t course = 0;  // a hash of all that happened
};

// Looks for mistakes in the game itself by playing it at random, with no bot, and throws the first as a
// GameError. Gives how many games and moves it played.
RandomGames play_random_games(const Game& game, const Rules& rules, const RandomGames& plan);

// Throws a GameError unless a run could store these rules and read the same setups from them again.
void require_repeatable_rules(const Game& game, const Rules& rules, std::uint64_t seed);

}  // namespace arena
