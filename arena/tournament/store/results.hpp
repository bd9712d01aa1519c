#pragma once

#include <optional>
#include <vector>

#include "tournament/formats/format.hpp"
#include "tournament/ratings/ratings.hpp"
#include "tournament/store/database.hpp"
#include "tournament/tournament.hpp"

namespace arena {

// How often an entrant faulted in one way, and the first game in which it did.
struct FaultCount {
  FaultKind kind = FaultKind::crash;
  std::int64_t games = 0;
  std::int64_t first_game = 0;
};

// The mean for a game, and where it would likely lie over very many.
struct MeanPoints {
  double mean = 0;
  std::optional<std::pair<double, double>> interval;
};

struct Standing {
  std::size_t entrant = 0;
  std::int64_t rank = 0;        // equal scores share one; 0 for a benchmark
  std::int64_t group_rank = 0;  // in a gauntlet, among the challengers or among the others; else the same
  Tally tally;
  std::vector<FaultCount> faults;
  std::optional<Rating> rating;
  std::optional<MeanPoints> points{};  // where they rank, once it has played
  Placing placing{};
  std::int64_t half_points = 0;  // with those for a Swiss bye

  double score() const { return static_cast<double>(half_points) / 2; }

  // Of the points that it played for, from 0 to 1.
  double share() const { return tally.games() == 0 ? 0 : tally.score() / static_cast<double>(tally.games()); }
  std::int64_t faulty_games() const {
    std::int64_t games = 0;
    for (const FaultCount& count : faults) games += count.games;
    return games;
  }
};

// Nothing here depends on timing, or on the order in which the games were played.
struct Results {
  std::vector<Standing> standings;  // best first, without the withdrawn
  std::int64_t games = 0;
  std::int64_t pairings_unplayed = 0;
  Protections protections;
  Course course{};
  bool has_groups_apart = false;  // that no games link, so that there are no ratings
};

// A shard, a knockout, and a field past rating_field_limit, get no ratings. Their intervals do not hold for a
// tournament that `ends_when_decided`, and must not be shown.
Results compute_results(const Database& database, const Tournament& tournament, int jobs);

// The same for a run that is known to be finished, given the result of its war of plans.
Results final_results(const Database& database, const Tournament& tournament, const std::vector<Tally>& war,
                      bool with_ratings);

}  // namespace arena
