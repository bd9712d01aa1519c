#pragma once

#include <array>

#include "exploration/opponent.hpp"
#include "referee/check.hpp"

namespace arena {

enum class Flaw { fault, lost_win, lost_tie };

// How much was played, and why that was less than was asked for.
struct Effort {
  std::int64_t games = 0, moves = 0;
  bool was_cut_short = false;      // by the allowance of moves, or the bot's budget
  bool was_left_off = false;       // after a time-out or many faults
  bool met_other_answers = false;  // on a line that was played again
};

// What the games of one trial showed.
struct Exploration : Effort {
  struct Example {
    std::size_t turn = 0;
    GameRecord record;
  };
  // For each Flaw: the game in which it came soonest, and whether the bot had a move with which to show it.
  std::array<std::optional<Example>, 3> examples;
  std::array<bool, 3> chances{};

  const std::optional<Example>& showing(Flaw flaw) const {
    return examples.at(static_cast<std::size_t>(flaw));
  }
  bool gave_chance(Flaw flaw) const { return chances.at(static_cast<std::size_t>(flaw)); }
};

// Plays real games against one bot. It learns what the bot tends to answer, which makes later games quicker.
class Explorer {
 public:
  Explorer(const Turns& turns, BotUnderTest& bot) : turns_(turns), bot_(bot), graph_(turns) {}

  // Until the trial's coverage is reached, or nothing more can be learned.
  Exploration explore(const Trial& trial, const Horizon& horizon = {});

 private:
  class Run;

  const Turns& turns_;
  BotUnderTest& bot_;
  PositionGraph graph_;
  bool has_foresight_ = true;
  bool has_examples_ = false;  // of every flaw, from an earlier trial
};

}  // namespace arena
