#pragma once

#include "tournament/store/run_reader.hpp"

// What standings, reports and replays ask about a run's games. A query of `games` names the pairing, and one
// of `faults` starts from them, as the views of record/stored_runs.cpp are quick only so.
namespace arena {

// Until it is closed, the database shows the run as it is now, though that may still be playing.
void hold_snapshot(const Database& database);

// The lowest and highest id of a stored game; zeros if there is none.
std::pair<std::int64_t, std::int64_t> game_id_range(const Database& database);

// Every fault in the pairings that count, with its game's id; or only those of one entrant.
using FaultVisitor = std::function<void(const Pairing&, Side, FaultKind, std::int64_t)>;
void for_each_fault(const Database& database, const Tournament& tournament,
                    std::optional<std::size_t> entrant, const FaultVisitor& visit);

struct FaultyGame {
  StoredGame game;
  Side side = 0;
  Fault fault;
};
// A game in which the entrant is known to have faulted, so that anything else is damage.
FaultyGame load_faulty_game(const Database& database, const Tournament& tournament, std::size_t entrant,
                            std::int64_t id);

// What puts the bot on `side` through the game again; empty if no bot sat there.
std::string replay_command(const Tournament& tournament, const StoredGame& game, Side side);

// Facts about games of finished pairings, at far less cost than loading them.
class GameSummaries {
 public:
  struct Moves {
    std::int64_t bytes = 0;  // as stored
    std::string key;         // equal for games with the same setup and moves, up to `most_bytes` of them
    bool tell_all = false;   // nobody faulted, took time, or printed then or later in the pairing
  };

  GameSummaries(const Database& database, const Tournament& tournament);
  // Of games within one pairing: their scores, and who faulted, but not how.
  std::vector<GameRecord> endings(std::int64_t first_id, std::int64_t count);
  Moves moves(std::int64_t id, std::int64_t most_bytes);

 private:
  const Database& database_;
  const Tournament& tournament_;
  Statement results_, faulty_, moves_;
};

}  // namespace arena
