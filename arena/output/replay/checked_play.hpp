// Playing a case again, with run-time checks or otherwise changed, to find the cause of its fault.
#pragma once

#include <functional>

#include "players/bot.hpp"
#include "referee/case.hpp"

namespace arena {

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

// A sentence, if the bot gets past its fault once it is given a call that this game skips.
std::string blame_on_skipped_call(const Fault& fault, const Game& game, const Case& one_case,
                                  const Program& program, Launcher& launcher);

}  // namespace arena
