// What `arena games` prints.
#pragma once

#include "base/text/format.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {

// A game is listed once, from the first of its sides that fits.
struct GameFilter {
  std::optional<std::size_t> bot, opponent;
  bool lost = false;
  bool faults = false;
  bool mistakes = false;
};

void print_games(const Database& database, const Tournament& tournament, const fs::path& folder,
                 const GameFilter& filter, const Output& output);

}  // namespace arena
