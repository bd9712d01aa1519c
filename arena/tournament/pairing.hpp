#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <vector>

#include "players/process/bot_seat.hpp"
#include "tournament/evidence.hpp"
#include "tournament/ratings/means.hpp"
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

// What one side did in a pairing.
struct SideResult {
  Tally tally;
  CallTimes call_times{};
  Sample points{};
  std::vector<std::int64_t> half_points_against{};  // by side, from comparing the two scores of each game
  std::vector<OutputPiece> output{};
};

struct PairingResult {
  explicit PairingResult(Pairing its_pairing);

  void count(const GameRecord& record);

  Pairing pairing;
  std::vector<SideResult> sides;
  std::int64_t evidence = 0;    // games, with the identical repeats of a setup counted once
  bool was_predictable = true;  // no side used chance or a clock
};

// The games of one pairing, each bot in a process of its own.
class PairingPlay {
 public:
  PairingPlay(const Tournament& tournament, const Pairing& pairing, Launcher& launcher, TimeLedger& ledger);
  PairingPlay(const PairingPlay&) = delete;
  PairingPlay& operator=(const PairingPlay&) = delete;
  ~PairingPlay();

  GameRecord play(std::int64_t index);
  void restart();
  PairingResult result() const;

 private:
  class Contestant;

  const Tournament& tournament_;
  const TimeLedger& ledger_;
  std::vector<std::unique_ptr<Contestant>> sides_;
  PairingResult result_;
  EvidenceCounter evidence_;
};

// Plays all its games. `sink` gets each as it ends, with its index in the pairing.
PairingResult play_pairing(const Tournament& tournament, const Pairing& pairing, Launcher& launcher,
                           TimeLedger& ledger, const std::function<void(std::int64_t, GameRecord&)>& sink);

}  // namespace arena
