#include "grading/class_rank.hpp"

#include <fmt/core.h>

#include <map>

#include "grading/marking.hpp"
#include "runner/run.hpp"
#include "store/results.hpp"
#include "system/hashing.hpp"

namespace arena {
namespace {

// By student's id.
std::map<std::string, Standing> class_standings(const Rubric& rubric, const ClassRanking& ranking,
                                                const std::vector<Contender>& contenders,
                                                const Sandbox& sandbox, const fs::path& folder, int jobs) {
  Tournament tournament{rubric.title, rubric.game, ranking.rules, rubric.seed, ranking.repeat, rubric.limits};
  for (const auto& [grade, bot] : contenders) {
    tournament.entrants.push_back({grade->id,
                                   grade->name == grade->id ? "" : grade->name,
                                   {},
                                   std::make_shared<BotEntry>(BotEntry{.source = grade->id, .bot = bot})});
  }
  // Other settings are another tournament, with a folder of its own.
  Digest settings;
  settings.add(rubric.game->name()).add(ranking.rules->json()).add(rubric.limits.json()).add(rubric.seed);
  Run run(
      folder / ("tournament-" + settings.add(static_cast<std::uint64_t>(ranking.repeat)).hex().substr(0, 8)),
      true);
  run.begin(tournament, sandbox.protections(), jobs);
  run.play(tournament, sandbox, jobs);
  std::map<std::string, Standing> standings;
  for (const Standing& standing : run.results(tournament, jobs).standings) {
    standings[tournament.entrants[standing.entrant].name] = standing;
  }
  return standings;
}

}  // namespace

void rank_class(const Rubric& rubric, const std::vector<Contender>& contenders, const Sandbox& sandbox,
                const fs::path& folder, int jobs) {
  const std::int64_t field = std::ssize(contenders);
  for (const RubricTest& test : rubric.tests) {
    if (!test.ranking || field == 0) continue;
    const auto standings = class_standings(rubric, *test.ranking, contenders, sandbox, folder, jobs);
    for (const Contender& contender : contenders) {
      const Standing& standing = standings.at(contender.grade->id);
      // Full points down to `top`, then fewer in equal steps, to none for the last place.
      const std::int64_t steps = std::max<std::int64_t>(0, field - test.ranking->top);
      const std::int64_t earned = std::min(steps, field - standing.rank);
      for (TestResult& result : contender.grade->tests) {
        if (result.name != test.name) continue;
        result = failed_test(
            test, fmt::format("Rank {} of {} in the tournament of the class, with the record {}.\n",
                              standing.rank, field, standing.tally.record()));
        result.score = credit_for(test, earned, steps);
        result.passed = earned == steps;
      }
    }
  }
}

}  // namespace arena
