#pragma once

#include <array>
#include <functional>
#include <vector>

#include "players/process/bot_seat.hpp"
#include "tournament/schedule.hpp"
#include "tournament/time_ledger.hpp"

namespace arena {

struct PairingResult {
  Pairing pairing;
  std::array<Tally, 2> tallies;
  std::int64_t evidence = 0;  // games, with the identical repeats of a setup counted once
  std::array<CallTimes, 2> call_times;
  std::array<std::vector<OutputPiece>, 2> output;
};

// Gets each game as it ends, with its index in the pairing.
using GameSink = std::function<void(std::int64_t, GameRecord&)>;

// Plays all of one pairing's games, each bot in a process of its own.
PairingResult play_pairing(const Tournament& tournament, const Pairing& pairing, Launcher& launcher,
                           TimeLedger& ledger, const GameSink& sink);

}  // namespace arena
