// The stored games of a class_rank test, each set of which is a run.
#pragma once

#include <map>
#include <unordered_set>

#include "tournament/ratings/means.hpp"
#include "tournament/store/database.hpp"
#include "tournament/tournament.hpp"

namespace arena {

// What the runs so far add up to.
class ClassGames {
 public:
  struct OfBot {
    Tally first_set, all;
    Sample scores;               // of its games: their points or, by wins, what those count
    std::vector<double> points;  // by set
    std::int64_t different = 0;
  };

  // A finished run, which is as many sets as its `repeat`.
  void add(const Database& run, const Tournament& tournament);

  double step() const;  // about how far a game's score lies from another

  std::map<std::string, OfBot> by_id;  // without the withdrawn
  std::int64_t sets = 0;
  bool are_predictable = true;
  bool has_variation = false;  // some game of a later set is unlike all before it

 private:
  RankBy rank_by_ = RankBy::wins;
  std::unordered_set<std::uint64_t> seen_;
};

enum class Wanted { same_settings, predictable };

// Gives a run the pairings that it lacks, and that the same bots have played in these others, where those
// exist. Gives how many it still lacks.
std::int64_t take_pairings(const std::vector<fs::path>& others, Wanted wanted, const Database& run,
                           const Tournament& tournament);

}  // namespace arena
