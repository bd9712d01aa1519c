#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/text/format.hpp"
#include "players/process/output_log.hpp"
#include "referee/table.hpp"

// What `arena replay` prints: a game step by step, with mistakes, faults and what the bots printed.
namespace arena {

// One game, with all there is to tell of it.
struct Narration {
  const Game& game;
  Setup setup;
  Names names;
  GameRecord record;
  std::vector<Step> steps;
  std::array<std::vector<OutputPiece>, 2> output{};
  std::array<std::string, 2> commands{};  // that put each side's bot through the game again
  std::optional<Side> abridged_for{};     // the side whose author reads it, if a long game may be cut
  std::array<bool, 2> output_was_cut{};
  std::array<std::string, 2> tokens{};  // of a stored game
};

std::string narrate(const Narration& narration, const Output& output);

}  // namespace arena
