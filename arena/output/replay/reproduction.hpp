#pragma once

#include <functional>
#include <vector>

#include "referee/case.hpp"
#include "referee/table.hpp"

namespace arena {

struct Reproduction {
  Setup setup;
  GameRecord record;
  std::vector<Step> steps;
  bool went_wrong = false;         // the bot faulted, or made a mistake that a solver sees
  std::int64_t earlier_games = 0;  // that the bot had played before this one, since its seat was made
};

// Puts the bot through the case. If that goes right though the case had other games before it, the cause
// may be state that games leave behind: the bot then plays other games and the case by turns, in what
// `restart` makes a fresh process, until it goes wrong or has played as many.
Reproduction reproduce(const Game& game, const Case& one_case, Seat& bot,
                       const std::function<void()>& restart);

}  // namespace arena
