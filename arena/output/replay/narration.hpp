#pragma once

#include <string>
#include <vector>

#include "base/text/format.hpp"
#include "players/process/output_log.hpp"
#include "referee/story.hpp"

// What `arena replay` prints: a game step by step, with mistakes, faults and what the bots printed.
namespace arena {

// One game, with all there is to tell of it.
struct Narration {
  const Game& game;
  Setup setup;
  Names names;
  GameRecord record;
  Story story = retell(game, setup, record, effort::for_a_replay);
  // By side.
  struct Extras {
    std::vector<OutputPiece> output{};
    bool output_was_cut = false;
    std::string command{};  // that puts its bot through the game again
    std::string token{};    // of a stored game
  };
  std::vector<Extras> sides = std::vector<Extras>(names.size());
  std::optional<Side> abridged_for{};  // the side whose author reads it, if a long game may be cut
  std::size_t handed_move = 0, left_record_at = 0;  // if a bot is put through a game again
  bool shows_all_boards = false;
};

std::string narrate(const Narration& narration, const Output& output);

}  // namespace arena
