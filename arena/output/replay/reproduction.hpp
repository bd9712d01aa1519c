#pragma once

#include <functional>
#include <vector>

#include "referee/case.hpp"
#include "referee/table.hpp"

namespace arena {

struct Reproduction {
  Setup setup;
  GameRecord record;
  std::size_t left_record_at = 0;  // the number of the first move that the case does not have, if any
  bool went_wrong = false;         // the bot faulted, or made a mistake that a solver sees
  std::int64_t number = 0;         // of this game, among those that `reproduce` played

  bool shows(const Case& one_case) const {
    return one_case.ended_in_fault ? record.faults[one_case.side].has_value() : went_wrong;
  }
  std::int64_t earlier_games() const { return number == 0 ? 0 : number - 1; }  // in the same process
};

// Puts the bot through the case, as game 0. If that goes right though the case had other games before it,
// the cause may be state that games leave behind: the bot then plays other games and the case by turns,
// until it goes wrong or has played as many. `before_game` gets each game's number, and should give game 1
// a fresh process.
Reproduction reproduce(const Game& game, const Case& one_case, Seat& bot,
                       const std::function<void(std::int64_t)>& before_game);

}  // namespace arena
