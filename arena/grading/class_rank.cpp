#include "grading/class_rank.hpp"

#include <fmt/core.h>

#include <set>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/parallel.hpp"
#include "base/text/words.hpp"
#include "grading/marking.hpp"
#include "referee/story.hpp"
#include "tournament/run/run.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena {
namespace {

Tournament class_tournament(const Rubric& rubric, const RubricTest& test,
                            const std::vector<Contender>& contenders) {
  const ClassRanking& ranking = test.ranking.value();
  Tournament tournament{rubric.title, rubric.game, ranking.rules, ranking.seed, ranking.repeat, test.limits};
  tournament.random_moves = ranking.random_moves;
  for (const auto& [grade, bot, code] : contenders) {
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
  if (tournament.random_moves > 0) settings.add(static_cast<std::uint64_t>(tournament.random_moves));
  if (budget != Duration::max()) settings.add("budget");  // then the stored times include loading
  return "tournament-" + settings.hex().substr(0, 8);
}

void set_aside(const fs::path& folder, const InputError& cause, Reporter& reporter) {
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number)
    aside = folder.parent_path() / fmt::format("damaged-{}-{}", number, folder.filename().string());
  fs::rename(folder, aside);
  reporter.warn(
      fmt::format("the tournament is played again, and its old folder is now {}, because of this: {}",
                  aside.string(), cause.what()));
}

// The share that it beats of the classmates it is not tied with, raised so that rank `top` gets full points.
TestResult result_of_rank(const RubricTest& test, std::int64_t above, std::int64_t below,
                          std::int64_t field) {
  const std::int64_t top = test.ranking->top;
  if (above < top && (below > 0 || above == 0 || field <= top)) return test_result(test, 1, 1, "");
  const std::int64_t whole = (above + below) * (field - top);
  return test_result(test, std::min(whole, below * (field - 1)), whole, "");
}

// A choice of who starts is no move: the game must have ended in a call of a kind that the bot answered.
bool has_moved(const Game& game, const Setup& setup, const GameRecord& record) {
  std::set<int> answered;
  int last = 0;
  for (const Step& step : retell(game, setup, record)) {
    if (!step.exchange) continue;
    last = static_cast<int>(step.exchange->first.method);
    if (step.side == Side{0}) answered.insert(last);
  }
  return answered.empty() ? std::ranges::count(record.turns, Side{0}, &Turn::side) > 0
                          : answered.contains(last);
}

// A tournament does not show it: a bot also wins a game in which its opponent faults first.
bool can_finish_a_game(const Tournament& tournament, const Program& program, const Sandbox& sandbox) {
  Launcher launcher(sandbox);
  BotSeat seat(launcher, program, tournament.limits);
  for (std::int64_t index = 0; index < tournament.games_per_pairing() && !seat.forfeit(); ++index) {
    const Setup setup = tournament.setup(index);
    FunctionSeat sound([&](const Call& call) { return tournament.game->good_answer(setup, call); });
    const GameRecord game =
        play_game(*tournament.game, setup, {{&seat, &sound}, {game_seed(tournament.seed, index + 1), 0}});
    if (!game.faults[0] && has_moved(*tournament.game, setup, game)) return true;
  }
  return false;
}

std::vector<Merit> merits_of(const std::vector<Standing>& standings, const Tournament& tournament,
                             const std::vector<Contender>& contenders, const Sandbox& sandbox, int jobs) {
  std::map<std::string, const Contender*> by_id;
  for (const Contender& contender : contenders) by_id[contender.grade->id] = &contender;
  const auto contender_at = [&](std::size_t place) {
    return by_id.at(tournament.entrants[standings[place].entrant].name);
  };
  std::map<std::string, std::size_t> by_code;
  std::vector<Merit> merits;
  for (std::size_t place = 0; place < standings.size(); ++place) {
    const auto [code, is_new] = by_code.emplace(contender_at(place)->code, merits.size());
    if (is_new) merits.emplace_back();
    merits[code->second].places.push_back(place);
  }
  parallel_for(merits.size(), jobs, [&](std::size_t index) {
    Merit& merit = merits[index];
    double sum = 0;
    bool is_faultless = standings.size() > 1;
    for (const std::size_t place : merit.places) {
      sum += standings[place].score();
      is_faultless = is_faultless && standings[place].faulty_games() == 0;
    }
    if (is_faultless || can_finish_a_game(tournament, contender_at(merit.places[0])->bot.program, sandbox))
      merit.score = sum / static_cast<double>(merit.places.size());
  });
  return merits;
}

// By student's id. Those who used up the budget are left out, and the others are ranked without them.
std::map<std::string, TestResult> play_for_ranks(const RubricTest& test, Tournament tournament,
                                                 const std::vector<Contender>& contenders,
                                                 const fs::path& folder, const Sandbox& sandbox, int jobs,
                                                 Reporter& reporter) {
  Run run(folder, true, reporter);
  tournament.has_common_seeds = !run.stored() || run.stored()->has_common_seeds;
  run.begin(tournament, sandbox.protections(), jobs);
  const bool has_news = load_schedule(run.database(), tournament).next().has_value();
  run.play(tournament, sandbox, jobs, test.budget);
  const std::vector<Standing> standings = run.results(tournament, /*with_ratings=*/false).standings;
  const std::vector<Merit> merits = merits_of(standings, tournament, contenders, sandbox, jobs);
  const std::int64_t field = std::ssize(standings);
  const auto neighbours = neighbours_of(merits);
  std::map<std::string, TestResult> results;
  for (std::size_t index = 0; index < merits.size(); ++index) {
    const auto [above, below] = neighbours[index];
    const std::int64_t tied = field - 1 - above - below;
    for (const std::size_t place : merits[index].places) {
      TestResult result = result_of_rank(test, above, below, field);
      result.summary =
          fmt::format("Rank {} of {} in the tournament of the class, with the record {}.{}\n", above + 1,
                      field, standings[place].tally.record(),
                      tied == 0 ? "" : " It shares that rank with " + text::counted(tied, "other") + '.');
      results[tournament.entrants[standings[place].entrant].name] =
          merits[index].score
              ? result
              : failed_test(test, "The bot finishes no game without a fault, so it has no rank.\n");
    }
  }
  const auto points = [&](std::int64_t above, std::int64_t below) {
    return as_number(result_of_rank(test, above, below, field).score);
  };
  if (!has_news) return results;
  if (const auto warning = warning_of_luck(test, run.database(), tournament, merits, points, sandbox, jobs))
    reporter.warn(*warning);
  return results;
}

// Goes on after damage to the folder, and after a bot is killed from outside. One that is killed twice moves
// from `contenders` to `failures`.
std::map<std::string, TestResult> play_despite_trouble(const Rubric& rubric, const RubricTest& test,
                                                       std::vector<Contender>& contenders,
                                                       RankFailures& failures, const fs::path& folder,
                                                       const Sandbox& sandbox, int jobs, Reporter& reporter) {
  std::set<fs::path> troubled;
  while (!contenders.empty()) {
    const Tournament tournament = class_tournament(rubric, test, contenders);
    const fs::path run_folder = folder / folder_name(tournament, test.budget);
    try {
      return play_for_ranks(test, tournament, contenders, run_folder, sandbox, jobs, reporter);
    } catch (const InputError& damage) {
      if (!fs::exists(run_folder) || !troubled.insert(run_folder).second) throw;
      set_aside(run_folder, damage, reporter);
    } catch (const BotKilled& killed) {
      if (troubled.insert(killed.program).second) continue;
      failures[killed.program] = killed.what();
      std::erase_if(contenders, [&](const Contender& one) { return one.bot.program.file == killed.program; });
    }
  }
  return {};
}

}  // namespace

std::vector<std::pair<std::int64_t, std::int64_t>> neighbours_of(const std::vector<Merit>& merits) {
  std::vector<std::optional<double>> scores;
  for (const Merit& merit : merits) scores.insert(scores.end(), merit.places.size(), merit.score);
  std::sort(scores.begin(), scores.end());
  std::vector<std::pair<std::int64_t, std::int64_t>> neighbours;
  neighbours.reserve(merits.size());
  for (const Merit& merit : merits) {
    const auto [first, end] = std::equal_range(scores.begin(), scores.end(), merit.score);
    neighbours.emplace_back(scores.end() - end, first - scores.begin());
  }
  return neighbours;
}

std::string hash_of_code(const Sources& sources) {
  std::multiset<std::string_view> contents;
  for (const SourceFile& file : sources.files) contents.insert(file.bytes);
  Digest digest;
  for (const std::string_view bytes : contents) digest.add(bytes);
  // Of several bots in the same files, `use` may have chosen another.
  if (sources.files.size() > 1) digest.add(text::joined(sources.units));
  return digest.hex();
}

RankFailures rank_class(const Rubric& rubric, std::vector<Contender> contenders, const Sandbox& sandbox,
                        const fs::path& folder, int jobs, Reporter& reporter) {
  RankFailures failures;
  for (const RubricTest& test : rubric.tests) {
    if (!test.ranking) continue;
    const auto ranked =
        play_despite_trouble(rubric, test, contenders, failures, folder, sandbox, jobs, reporter);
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
