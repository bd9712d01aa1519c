#include "grading/class_rank.hpp"

#include <fmt/core.h>

#include <set>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/terminal/console.hpp"
#include "grading/marking.hpp"
#include "tournament/run/run.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

Tournament class_tournament(const Rubric& rubric, const ClassRanking& ranking,
                            const std::vector<Contender>& contenders) {
  Tournament tournament{rubric.title, rubric.game,    ranking.rules,
                        ranking.seed, ranking.repeat, rubric.limits};
  for (const auto& [grade, bot] : contenders) {
    tournament.entrants.push_back({grade->id,
                                   grade->name == grade->id ? "" : grade->name,
                                   {},
                                   std::make_shared<BotEntry>(BotEntry{.source = grade->id, .bot = bot})});
  }
  return tournament;
}

// Other settings are another tournament, with a folder of its own.
std::string folder_name(const Tournament& tournament, Duration budget) {
  Digest settings;
  settings.add(tournament.game->id()).add(tournament.rules->json()).add(tournament.limits.json());
  settings.add(tournament.seed).add(static_cast<std::uint64_t>(tournament.repeat));
  if (budget != Duration::max()) settings.add("budget");  // then the stored times include loading
  return "tournament-" + settings.hex().substr(0, 8);
}

void set_aside(const fs::path& folder, const InputError& cause) {
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number)
    aside = folder.parent_path() / fmt::format("damaged-{}-{}", number, folder.filename().string());
  fs::rename(folder, aside);
  console::warn(
      fmt::format("the tournament is played again, and its old folder is now {}, because of this: {}",
                  aside.string(), cause.what()));
}

// Full points down to `top`, then fewer in equal steps, to none for the last place.
TestResult result_of_rank(const RubricTest& test, std::int64_t rank, std::int64_t field) {
  const std::int64_t steps = std::max<std::int64_t>(0, field - test.ranking->top);
  const std::int64_t earned = std::min(steps, field - rank);
  return test_result(test, earned, steps, "");
}

// By student's id. Those who used up the budget are left out, and the others are ranked without them.
std::map<std::string, TestResult> play_for_ranks(const RubricTest& test, Tournament tournament,
                                                 const fs::path& folder, const Sandbox& sandbox, int jobs) {
  Run run(folder, true);
  run.begin(tournament, sandbox.protections(), jobs);
  const bool has_news = load_schedule(run.database(), tournament).next().has_value();
  run.play(tournament, sandbox, jobs, test.budget);
  const std::vector<Standing> standings = run.results(tournament, /*with_ratings=*/false).standings;
  const std::int64_t field = std::ssize(standings);
  std::map<std::string, TestResult> results;
  for (const Standing& standing : standings) {
    TestResult& result = results[tournament.entrants[standing.entrant].name] =
        result_of_rank(test, standing.rank, field);
    result.output = fmt::format("Rank {} of {} in the tournament of the class, with the record {}.\n",
                                standing.rank, field, standing.tally.record());
  }
  if (!has_news) return results;
  const auto points = [&](std::int64_t rank) { return as_number(result_of_rank(test, rank, field).score); };
  warn_of_luck(test, run.database(), tournament, standings, points, sandbox, jobs);
  return results;
}

// Goes on after damage to the folder, and after a bot is killed from outside. One that is killed twice moves
// from `contenders` to `failures`.
std::map<std::string, TestResult> play_despite_trouble(const Rubric& rubric, const RubricTest& test,
                                                       std::vector<Contender>& contenders,
                                                       RankFailures& failures, const fs::path& folder,
                                                       const Sandbox& sandbox, int jobs) {
  std::set<fs::path> troubled;
  while (!contenders.empty()) {
    const Tournament tournament = class_tournament(rubric, *test.ranking, contenders);
    const fs::path run_folder = folder / folder_name(tournament, test.budget);
    try {
      return play_for_ranks(test, tournament, run_folder, sandbox, jobs);
    } catch (const InputError& damage) {
      if (!fs::exists(run_folder) || !troubled.insert(run_folder).second) throw;
      set_aside(run_folder, damage);
    } catch (const BotKilled& killed) {
      if (troubled.insert(killed.program).second) continue;
      failures[killed.program] = killed.what();
      std::erase_if(contenders, [&](const Contender& one) { return one.bot.program.file == killed.program; });
    }
  }
  return {};
}

}  // namespace

RankFailures rank_class(const Rubric& rubric, std::vector<Contender> contenders, const Sandbox& sandbox,
                        const fs::path& folder, int jobs) {
  RankFailures failures;
  for (const RubricTest& test : rubric.tests) {
    if (!test.ranking) continue;
    const auto ranked = play_despite_trouble(rubric, test, contenders, failures, folder, sandbox, jobs);
    const TestResult too_slow = failed_test(
        test,
        fmt::format(
            "The bot was too slow: it used up this test's budget of {} in the tournament of the class.\n",
            text::format_duration(test.budget)));
    for (const Contender& contender : contenders) {
      const auto found = ranked.find(contender.grade->id);
      std::ranges::replace_if(
          contender.grade->tests, [&](const TestResult& result) { return result.name == test.name; },
          found != ranked.end() ? found->second : too_slow);
    }
  }
  return failures;
}

}  // namespace arena
