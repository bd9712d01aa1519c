#pragma once

#include <string>
#include <vector>

#include "referee/table.hpp"

namespace arena {

struct Story {
  std::vector<Step> steps;
  Sight sight{0};
};

// How many moves the search for mistakes may try in one game.
namespace effort {
constexpr std::int64_t none = 0, for_feedback = 30'000, for_a_replay = 1'000'000;
std::int64_t for_each_of(std::int64_t games);
}  // namespace effort

// The story of a recorded game, got by refereeing its answers again. No bot runs.
Story retell(const Game& game, const Setup& setup, const GameRecord& record, std::int64_t work);

// A sentence, unless every move was judged exactly.
std::string sight_in_words(const Game& game, Sight sight);

// "ada took 2, leaving 5."
std::string sentence(const Step& step, const Names& names);

// Printable and indented, with spaces between the cells.
std::string board_lines(const Board& board, const std::optional<Axes>& axes = {});

// "ada won.", or "ada scored 30, grace scored 25."
std::string verdict(const GameRecord& record, const Names& names);

// The cause, the call and the end of the bot's output, as printable lines.
std::string describe_fault(const std::string& name, const Fault& fault);

}  // namespace arena
