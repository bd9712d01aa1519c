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

// Warns if another seed would move the test's marks by much. That is estimated by playing a sample of a
// finished round robin's pairings under one, within the test's budget. `points` is what a rank earns.
void warn_of_luck(const RubricTest& test, const Database& database, const Tournament& tournament,
                  const std::vector<Standing>& standings,
                  const std::function<double(std::int64_t rank)>& points, const Sandbox& sandbox, int jobs);

}  // namespace arena
