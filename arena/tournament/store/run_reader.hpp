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
  std::vector<std::vector<OutputPiece>> output{};
  std::vector<bool> output_was_cut{};  // it lies in the middle of a pairing, of which only the ends were kept
};

// A pairing's result, without its output. Only finished pairings of entrants who still take part are visited.
void for_each_pairing(const Database& database, const Tournament& tournament,
                      const std::function<void(const PairingResult&)>& visit);

Side read_side(const Database& database, const Tournament& tournament, const Statement& row, int column);

std::vector<PairingScore> load_scores(const Database& database);

// What the stored run has still to play, as far as its results so far tell.
inline Schedule load_schedule(const Database& database, const Tournament& tournament) {
  return Schedule(tournament, load_scores(database));
}

// For many games. A run that is still playing cannot commit while one lives.
class GameLoader {
 public:
  GameLoader(const Database& database, const Tournament& tournament);

  // Nothing if the run has no such game. A game between two plans is played anew.
  std::optional<StoredGame> load(std::int64_t id);

 private:
  void add_faults(StoredGame& game);
  void add_output(StoredGame& game);

  const Database& database_;
  const Tournament& tournament_;
  Statement game_, times_, faults_, output_, later_output_, line_;
};

inline std::optional<StoredGame> load_game(const Database& database, const Tournament& tournament,
                                           std::int64_t id) {
  return GameLoader(database, tournament).load(id);
}

// What puts the bot on `side` through the game again.
Case case_of(const Tournament& tournament, const StoredGame& game, Side side);

}  // namespace arena
