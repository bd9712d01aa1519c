#pragma once

#include <map>
#include <vector>

#include "grading/rubric.hpp"
#include "tournament/store/results.hpp"

namespace arena {

struct Contender {
  Grade* grade;
  Bot bot;  // that loads
};

// Why the machine could not run a bot, by its program. The class is ranked without these.
using RankFailures = std::map<fs::path, std::string>;

// Plays a tournament of the class for each class_rank test, and fills in its results. Each is an ordinary
// run in `folder`, so a regrade plays only the pairings of bots that changed and, if there are any, a sample
// to measure luck. A damaged one is played again.
RankFailures rank_class(const Rubric& rubric, std::vector<Contender> contenders, const Sandbox& sandbox,
                        const fs::path& folder, int jobs);

// By how many points another seed would move a student's mark, on average.
struct Luck {
  static constexpr int more_games = 16;

  double as_played = 0;
  double with_more_games = 0;  // if `repeat` were that many times as large
};

// Estimates it by playing a sample of a finished round robin's pairings under another seed. `points` is
// what a rank earns. No bot is given more than `budget`.
Luck estimate_luck(const Database& database, const Tournament& tournament,
                   const std::vector<Standing>& standings,
                   const std::function<double(std::int64_t rank)>& points, const Sandbox& sandbox, int jobs,
                   Duration budget);

}  // namespace arena
