#pragma once

#include <optional>

#include "base/text/reporter.hpp"
#include "tournament/pairing.hpp"
#include "tournament/store/results.hpp"
#include "tournament/tournament.hpp"

namespace arena {

class SlowBotWatch;

// A run folder that this process is writing. Nothing is made on disk before begin().
class Run {
 public:
  // Without `resume`, a folder that holds a run is refused. With it, one that holds none starts afresh.
  Run(fs::path folder, bool resume, Reporter& reporter);

  // What is being resumed, until begin().
  const std::optional<Tournament>& stored() const { return stored_; }
  void require_settings_of(const Tournament& tournament) const;

  // Stores the tournament, whose bots are prepared. On resuming, its entrants take their stored ids.
  // It gains the games of the run in `after`, if one is named.
  void begin(Tournament& tournament, const Protections& protections, int jobs, const fs::path& after = {});

  // In place of begin(), for a stored match that plays until it is decided. Any other run is refused.
  void continue_match(Tournament& match, const Protections& protections);

  // From then on, play() begins no further round, once it has played one.
  std::chrono::steady_clock::time_point last_call = std::chrono::steady_clock::time_point::max();

  // Plays the pairings that are missing. Whatever ends it, those that were finished are kept.
  // In a round robin, a bot that uses up `budget` over all its pairings is withdrawn, and its games are
  // dropped.
  void play(Tournament& tournament, const Sandbox& sandbox, int jobs, Duration budget = Duration::max());

  Results results(const Tournament& tournament, bool with_ratings = true) const {
    return final_results(*database_, tournament, war_, with_ratings);
  }
  const Database& database() const { return *database_; }

 private:
  void tell_of_cost(const Tournament& tournament, int jobs) const;
  // False if there was nothing to play.
  bool play_round(const Tournament& tournament, const Sandbox& sandbox, int jobs, TimeLedger& ledger,
                  SlowBotWatch& watch);

  fs::path folder_;
  Reporter& reporter_;
  Descriptor lock_;
  std::optional<Database> database_;
  std::optional<Tournament> stored_;
  std::vector<Tally> war_;
};

}  // namespace arena
