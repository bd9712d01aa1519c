#pragma once

#include <map>
#include <vector>

#include "grading/rubric.hpp"
#include "tournament/store/results.hpp"

namespace arena {

struct Contender {
  Grade* grade;
  Bot bot;  // that loads
  std::string code;
};

// The same for sources that differ only in their names.
std::string hash_of_code(const Sources& sources);

// Why the machine could not run a bot, by its program. The class is ranked without these.
using RankFailures = std::map<fs::path, std::string>;

// Plays a tournament of the class for each class_rank test, and fills in its results. Each is an ordinary
// run in `folder`, so a regrade plays only the pairings of bots that changed and, if there are any, a sample
// to measure luck. A damaged one is played again.
RankFailures rank_class(const Rubric& rubric, std::vector<Contender> contenders, const Sandbox& sandbox,
                        const fs::path& folder, int jobs, Reporter& reporter);

// What the bots with one code are ranked by.
struct Merit {
  std::vector<std::size_t> places;  // in the standings
  std::optional<double> score;      // their mean, or none if they finish no game
};

// How many bots are above and below each of the merits.
std::vector<std::pair<std::int64_t, std::int64_t>> neighbours_of(const std::vector<Merit>& merits);

// A warning if another seed would move the test's marks by much. That is estimated by playing a sample of a
// finished round robin's pairings under one, within the test's budget. `points` is what a bot earns
// with so many above and below it.
using PointsOfRank = std::function<double(std::int64_t above, std::int64_t below)>;
std::optional<std::string> warning_of_luck(const RubricTest& test, const Database& database,
                                           const Tournament& tournament, const std::vector<Merit>& merits,
                                           const PointsOfRank& points, const Sandbox& sandbox, int jobs);

}  // namespace arena
