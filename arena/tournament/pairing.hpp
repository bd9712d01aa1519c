#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <vector>

#include "players/process/bot_seat.hpp"
#include "tournament/schedule.hpp"

namespace arena {

// How much time each entrant's bot has been charged in a tournament. Many threads may share one.
class TimeLedger {
 public:
  // A bot that uses up the budget plays no further.
  explicit TimeLedger(const Tournament& tournament, Duration budget = Duration::max())
      : budget_(budget), used_(tournament.entrants.size()) {}

  void charge(std::size_t entrant, Duration time) { used_[entrant] += time.count(); }
  Duration used(std::size_t entrant) const { return Duration(used_[entrant]); }
  Duration left(std::size_t entrant) const { return budget_ - used(entrant); }
  bool is_spent(std::size_t entrant) const { return left(entrant) <= Duration{}; }
  bool has_budget() const { return budget_ != Duration::max(); }

 private:
  Duration budget_;
  std::vector<std::atomic<Duration::rep>> used_;
};

// An entrant's seat for the length of one pairing: its plan, or its bot under its own limits.
class EntrantSeat {
 public:
  EntrantSeat(const Tournament& tournament, std::size_t id, Launcher& launcher);

  Seat& seat() { return bot ? static_cast<Seat&>(*bot) : plan_; }
  bool was_predictable() const { return !bot || bot->was_predictable(); }
  Duration time_used() const { return bot ? bot->time_used() : Duration{}; }

  std::optional<BotSeat> bot;  // none for a plan, or for a bot that can never play

 private:
  FunctionSeat plan_;
};

struct PairingResult {
  Pairing pairing;
  std::array<Tally, 2> tallies;
  std::int64_t evidence = 0;  // games, with the identical repeats of a setup counted once
  std::array<CallTimes, 2> call_times;
  std::array<std::vector<OutputPiece>, 2> output;
  bool was_predictable = true;  // neither side used chance or a clock
};

// Gets each game as it ends, with its index in the pairing.
using GameSink = std::function<void(std::int64_t, GameRecord&)>;

struct GameRange {
  std::int64_t first = 0;
  std::int64_t end = INT64_MAX;
  std::function<bool()> is_enough = [] { return false; };  // asked before each game
};

// Plays one pairing's games, each bot in a process of its own.
PairingResult play_pairing(const Tournament& tournament, const Pairing& pairing, Launcher& launcher,
                           TimeLedger& ledger, const GameSink& sink, const GameRange& range = {});

}  // namespace arena
