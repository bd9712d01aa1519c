#pragma once

#include <functional>
#include <vector>

#include "players/bot.hpp"
#include "referee/case.hpp"
#include "referee/table.hpp"

namespace arena {

struct Reproduction {
  Setup setup;
  GameRecord record;
  std::vector<Step> steps;
  bool went_wrong = false;  // the bot faulted, or made a mistake that a solver sees
  std::int64_t number = 0;  // of this game, among those that `reproduce` played

  std::int64_t earlier_games() const { return number == 0 ? 0 : number - 1; }  // in the same process
};

// Puts the bot through the case, as game 0. If that goes right though the case had other games before it,
// the cause may be state that games leave behind: the bot then plays other games and the case by turns,
// until it goes wrong or has played as many. `before_game` gets each game's number, and should give game 1
// a fresh process.
Reproduction reproduce(const Game& game, const Case& one_case, Seat& bot,
                       const std::function<void(std::int64_t)>& before_game);

// Gives the bot, built as one of `checked_kinds`. Empty for a bot that cannot be.
using Rebuild = std::function<Bot(BuildKind)>;
Rebuild rebuild_of(const BotFactory& factory, const Bot& bot);

// Whether the bot's code did something wrong, rather than play badly or need more than a limit allows.
bool is_run_time_error(const Fault& fault);

// The usual program, or one with run-time checks if the case needs them.
Program program_for(const Game& game, const Case& one_case, const Program& usual, const Rebuild& rebuild,
                    Launcher& launcher);

// A crash often comes long after its cause. This adds what run-time checks find in the same game.
void find_cause_of_crash(Fault& fault, const Game& game, const Case& one_case, const Rebuild& rebuild,
                         Launcher& launcher);

}  // namespace arena
