#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "referee/case.hpp"
#include "tournament/pairing.hpp"
#include "tournament/store/database.hpp"

namespace arena {

struct StoredGame {
  std::int64_t id = 0;
  Pairing pairing;
  std::int64_t index = 0;  // within the pairing
  Setup setup;
  GameRecord record;
  std::array<std::vector<OutputPiece>, 2> output;
};

// A pairing's result, without its output. Only finished pairings of entrants who still take part are visited.
void for_each_pairing(const Database& database, const Tournament& tournament,
                      const std::function<void(const PairingResult&)>& visit);

// What the stored run has still to play, as far as its results so far tell.
Schedule load_schedule(const Database& database, const Tournament& tournament);

// Nothing if the run has no such game. A game between two plans is played anew.
std::optional<StoredGame> load_game(const Database& database, const Tournament& tournament, std::int64_t id);

// What puts the bot on `side` through the game again.
Case case_of(const Tournament& tournament, const StoredGame& game, Side side);

}  // namespace arena
