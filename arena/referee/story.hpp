#pragma once

#include <string>
#include <vector>

#include "referee/table.hpp"

namespace arena {

// Has the game's solver, which may be slow, judge each answer before the listener hears of it.
Listener marking_mistakes(const Game& game, const Setup& setup, Listener listener);

// The story of a recorded game, got by refereeing its answers again. No bot runs.
std::vector<Step> retell(const Game& game, const Setup& setup, const GameRecord& record);
void retell(const Game& game, const Setup& setup, const GameRecord& record, const Listener& listener);

// "ada took 2, leaving 5."
std::string sentence(const Step& step, const Names& names);

// Printable and indented, with spaces between the cells.
std::string board_lines(const Board& board);

// "ada won.", or "ada scored 30, grace scored 25."
std::string verdict(const GameRecord& record, const Names& names);

// The cause, the call and the end of the bot's output, as printable lines.
std::string describe_fault(const std::string& name, const Fault& fault);

}  // namespace arena
