#include "grading/class_rank.hpp"

#include <fmt/core.h>

#include <set>

#include "base/system/errors.hpp"
#include "base/system/hashing.hpp"
#include "base/system/parallel.hpp"
#include "base/text/words.hpp"
#include "grading/field.hpp"
#include "grading/luck.hpp"
#include "grading/marking.hpp"
#include "grading/store/class_games.hpp"
#include "referee/story.hpp"
#include "tournament/formats/tables.hpp"
#include "tournament/ratings/sequential.hpp"
#include "tournament/run/run.hpp"

namespace arena {
namespace {

Tournament class_tournament(const Rubric& rubric, const RubricTest& test,
                            const std::vector<Contender>& contenders) {
  const ClassRanking& ranking = test.ranking.value();
  Tournament tournament{rubric.title, rubric.game, ranking.rules, ranking.seed, ranking.repeat, test.limits};
  tournament.random_moves = ranking.random_moves;
  tournament.rank_by = ranking.rank_by;
  use_usual_format(tournament);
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
  if (tournament.rank_by == RankBy::points) settings.add("points");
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
TestResult result_of_rank(const RubricTest& test, Neighbours neighbours, std::int64_t field) {
  const auto [above, below] = neighbours;
  const std::int64_t top = test.ranking->top;
  if (above < top && (below > 0 || above == 0 || field <= top)) return test_result(test, 1, 1, "");
  const std::int64_t whole = (above + below) * (field - top);
  return test_result(test, std::min(whole, below * (field - 1)), whole, "");
}

// A choice of who starts is no move: the game must have ended in a call of a kind that the bot answered.
bool has_moved(const Game& game, const Setup& setup, const GameRecord& record) {
  std::set<int> answered;
  int last = 0;
  for (const Step& step : retell(game, setup, record, effort::none).steps) {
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

// The first set has told all that there is to tell of the entrants.
class FurtherSetReporter : public Reporter {
 public:
  FurtherSetReporter(Reporter& reporter, std::int64_t set, std::int64_t most)
      : reporter_(reporter), prefix_(fmt::format("Set {} of at most {}: ", set, most)) {}

  void show_status(std::string_view line) override {
    reporter_.show_status(line.empty() ? "" : prefix_ + std::string(line));
  }

 private:
  Reporter& reporter_;
  std::string prefix_;
};

// The tournament of one test.
class RankContest {
 public:
  RankContest(const RankPlay& play, const RubricTest& test, const std::vector<Contender>& contenders)
      : play_(play),
        test_(test),
        ranking_(test.ranking.value()),
        contenders_(contenders),
        first_(class_tournament(play.rubric, test, contenders)),
        name_(folder_name(first_, test.budget)),
        most_sets_(ranking_.most_runs(contenders.size()) * ranking_.repeat) {
    first_.shard = play.shard.value_or(Shard());
  }

  // By student's id. Those who used up the budget are left out, and the others are ranked without them.
  std::map<std::string, TestResult> play() {
    play_first_run();
    if (!play_.shard) sort_by_code();
    while (!is_known_exactly()) {
      if (games_.sets > 1 && !play_.shard) measure_luck();
      if (games_.sets >= most_sets_ || are_ranks_steady(luck_, games_of_each())) break;
      play_further_set();
    }
    if (play_.shard) return {};
    if (is_known_exactly() || only_repeats()) luck_.clear();
    if (!ranking_.plays_on && !play_.rubric.cases.plays_one_set) warn_of_luck();
    return results();
  }

  const fs::path& folder_in_use() const { return folder_in_use_; }

 private:
  // Gives the run whatever the shards have of it.
  void begin(Run& run, Tournament& tournament, const fs::path& name) {
    run.begin(tournament, play_.sandbox.protections(), play_.jobs);
    if (play_.shard_folders.empty()) return;
    std::vector<fs::path> parts = play_.shard_folders;
    for (fs::path& part : parts) part /= name;
    const std::int64_t lacking = take_pairings(parts, Wanted::same_settings, run.database(), tournament);
    if (lacking > 0 && games_.sets == 0) {
      play_.reporter.note(fmt::format("Playing {} of {} that no shard has.",
                                      text::counted(lacking, "pairing"), text::in_quotes(test_.name)));
    }
  }

  void count_first(Run& run, const Tournament& played) {
    games_.add(run.database(), played);
    for (const Standing& standing : run.results(played, /*with_ratings=*/false).standings) {
      if (standing.faulty_games() > 0) have_faulted_.insert(played.entrants[standing.entrant].name);
    }
  }

  void play_first_run() {
    Run run(folder_in_use_ = play_.folder / name_, true, play_.reporter);
    first_.has_common_seeds = !run.stored() || run.stored()->has_common_seeds;
    begin(run, first_, name_);
    run.play(first_, play_.sandbox, play_.jobs, test_.budget);
    // A bot that used up its budget took its tables with it, so those that are left need new ones.
    const auto left = std::ranges::count(first_.entrants, false, &Entrant::withdrawn);
    if (first_.has_drawn_tables() && left > 0 && left < std::ssize(first_.entrants)) {
      Tournament rest = first_;
      Run again(folder_in_use_ = play_.folder / name_ / "set-1", true, play_.reporter);
      begin(again, rest, name_ / "set-1");
      again.play(rest, play_.sandbox, play_.jobs);
      count_first(again, rest);
    } else {
      count_first(run, first_);
    }
    has_fixed_setups_ = ranking_.plays_on && first_.random_moves == 0;
    for (std::int64_t set = 2; set <= most_sets_ && has_fixed_setups_; ++set) {
      const Tournament further = further_set(set);
      // A referee's chance shows in any one game.
      has_fixed_setups_ = further.rules->has_setups_of(*first_.rules) && further.setup(0) == first_.setup(0);
    }
  }

  Tournament further_set(std::int64_t set) const {
    Tournament further = first_;
    further.seed = seed_of_set(first_.seed, set);
    further.rules = first_.game->read_rules(ranking_.written_rules, further.seed);
    further.has_common_seeds = true;
    return further;
  }

  void play_further_set() {
    const std::int64_t set = games_.sets + 1;
    const fs::path name = name_ / fmt::format("set-{}", set);
    Tournament further = further_set(set);
    FurtherSetReporter reporter(play_.reporter, set, most_sets_);
    Run run(folder_in_use_ = play_.folder / name, true, reporter);
    begin(run, further, name);
    if (has_fixed_setups_)
      take_pairings({play_.folder / name_}, Wanted::predictable, run.database(), further);
    run.play(further, play_.sandbox, play_.jobs);
    games_.add(run.database(), further);
  }

  // A shard cannot see whether the others' games vary.
  bool is_known_exactly() const {
    if (games_.by_id.size() < 2 || (has_fixed_setups_ && games_.are_predictable)) return true;
    return !play_.shard && only_repeats() &&
           std::cmp_greater_equal(games_of_each(), SequentialTest::fewest_games);
  }

  std::int64_t games_of_each() const { return games_.by_id.begin()->second.all.games(); }
  bool only_repeats() const { return games_.sets > 1 && !games_.has_variation; }

  void sort_by_code() {
    std::map<std::string, std::size_t> places;
    for (const Contender& contender : contenders_) {
      if (!games_.by_id.contains(contender.grade->id)) continue;
      const auto [place, is_new] = places.emplace(contender.code, codes_.size());
      if (is_new) codes_.emplace_back();
      codes_[place->second].bots.push_back(&contender);
    }
    parallel_for(codes_.size(), play_.jobs, [&](std::size_t index) {
      Code& code = codes_[index];
      const bool is_faultless =
          games_.by_id.size() > 1 && std::ranges::none_of(code.bots, [&](const Contender* bot) {
            return have_faulted_.contains(bot->grade->id);
          });
      code.finishes_a_game =
          is_faultless || can_finish_a_game(first_, code.bots[0]->bot.program, play_.sandbox);
    });
  }

  std::vector<Merit> merits() const {
    std::vector<Merit> merits;
    for (const Code& code : codes_) {
      Merit& merit = merits.emplace_back(Merit{std::ssize(code.bots)});
      if (code.finishes_a_game) merit.points.resize(static_cast<std::size_t>(games_.sets));
      for (const Contender* bot : code.bots) {
        const std::vector<double>& own = games_.by_id.at(bot->grade->id).points;
        for (std::size_t set = 0; set < merit.points.size(); ++set) merit.points[set] += own[set];
      }
    }
    return merits;
  }

  // It leaves out the test's points, as a change of those must need no new games.
  void measure_luck() {
    luck_ = luck_of_ranks(
        merits(),
        [&](Neighbours neighbours) {
          const TestResult result = result_of_rank(test_, neighbours, std::ssize(games_.by_id));
          if (result.passed || !test_.proportional) return result.passed ? 1.0 : 0.0;
          return static_cast<double>(result.cases_passed) / static_cast<double>(result.cases);
        },
        games_.step());
  }

  void warn_of_luck() const {
    if (luck_.empty() || std::ranges::max(luck_) < SequentialTest::most_luck) return;
    play_.reporter.warn(fmt::format(
        "the marks for {} are partly luck: another seed would move some by about {:.0f}% of its points. "
        "Without `repeat`, the test plays on to lessen that.",
        text::in_quotes(test_.name), 100 * std::ranges::max(luck_)));
  }

  std::string summary(Neighbours neighbours, const ClassGames::OfBot& games, std::size_t code) const {
    const std::int64_t field = std::ssize(games_.by_id);
    const std::int64_t tied = field - 1 - neighbours.above - neighbours.below;
    // A folder that an earlier version graded keeps its feedback.
    const bool says_more = field > 1 && !play_.rubric.cases.plays_one_set;
    const bool counts_once = says_more && (only_repeats() || is_known_exactly());
    std::string rank =
        fmt::format("Rank {} of {} in the tournament of the class, with {}.{}\n", neighbours.above + 1, field,
                    ranking_.rank_by == RankBy::points && games.scores.count > 0
                        ? text::decimal(games.scores.mean()) + " points a game"
                        : "the record " + (counts_once ? games.first_set : games.all).record(),
                    tied == 0 ? "" : " It shares that rank with " + text::counted(tied, "other") + '.');
    if (!says_more) return rank;
    const std::string different = text::counted(games.different, "different game");
    if (counts_once)
      return fmt::format("{}That is {} in all. More would only repeat them, so each counts once.\n", rank,
                         different);
    if (luck_.empty()) return fmt::format("{}That includes {}.\n", rank, different);
    return fmt::format(
        "{}That includes {}. If all were played again, luck would move this mark by {} of the test's "
        "points.\n",
        rank, different,
        luck_[code] < 0.01 ? "less than 1%" : fmt::format("about {:.0f}%", 100 * luck_[code]));
  }

  std::map<std::string, TestResult> results() const {
    const std::vector<Neighbours> neighbours = neighbours_of(merits());
    std::map<std::string, TestResult> results;
    for (std::size_t code = 0; code < codes_.size(); ++code) {
      for (const Contender* bot : codes_[code].bots) {
        TestResult& result = results[bot->grade->id];
        if (!codes_[code].finishes_a_game) {
          result = failed_test(test_, "The bot finishes no game without a fault, so it has no rank.\n");
          continue;
        }
        const ClassGames::OfBot& games = games_.by_id.at(bot->grade->id);
        result = result_of_rank(test_, neighbours[code], std::ssize(games_.by_id));
        result.summary = summary(neighbours[code], games, code);
        if (!ranking_.plays_on || luck_.empty() || luck_[code] < SequentialTest::most_luck) continue;
        result.doubt = fmt::format("after {}, luck still moves its mark by about {:.0f}% of its points",
                                   text::counted(games.different, "different game"), 100 * luck_[code]);
      }
    }
    return results;
  }

  struct Code {
    std::vector<const Contender*> bots;
    bool finishes_a_game = false;
  };

  const RankPlay& play_;
  const RubricTest& test_;
  const ClassRanking& ranking_;
  const std::vector<Contender>& contenders_;
  Tournament first_;
  fs::path name_;  // of its run, which holds those of the further sets
  std::int64_t most_sets_;
  fs::path folder_in_use_;
  ClassGames games_;
  bool has_fixed_setups_ = false;
  std::set<std::string> have_faulted_;
  std::vector<Code> codes_;
  std::vector<double> luck_;  // by code, once it is measured
};

// Goes on after damage to a folder, and after a bot is killed from outside. One that is killed twice moves
// from `contenders` to `failures`.
std::map<std::string, TestResult> play_despite_trouble(const RankPlay& play, const RubricTest& test,
                                                       std::vector<Contender>& contenders,
                                                       RankFailures& failures) {
  std::set<fs::path> troubled;
  while (!contenders.empty()) {
    RankContest contest(play, test, contenders);
    try {
      return contest.play();
    } catch (const InputError& damage) {
      if (!fs::exists(contest.folder_in_use()) || !troubled.insert(contest.folder_in_use()).second) throw;
      set_aside(contest.folder_in_use(), damage, play.reporter);
    } catch (const BotKilled& killed) {
      if (troubled.insert(killed.program).second) continue;
      failures[killed.program] = killed.what();
      std::erase_if(contenders, [&](const Contender& one) { return one.bot.program.file == killed.program; });
    }
  }
  return {};
}

}  // namespace

std::int64_t ClassRanking::games_of_each(std::size_t students) const {
  const std::int64_t pairings = rules->sides() == 2
                                    ? static_cast<std::int64_t>(students) - 1
                                    : tables_for_each(students, rules->sides(), usual_tables_each);
  return pairings * static_cast<std::int64_t>(rules->setup_count()) * repeat;
}

std::int64_t ClassRanking::most_runs(std::size_t students) const {
  // A game for one is all the bot's own moves, and often a long one.
  const std::int64_t weight = rules->sides() == 1 ? 10 : 1;
  return plays_on ? most_sets_for_ranks(weight * games_of_each(students)) : 1;
}

std::string hash_of_code(const Sources& sources) {
  std::multiset<std::string_view> contents;
  for (const SourceFile& file : sources.files) contents.insert(file.data ? file.data->hash() : file.bytes);
  Digest digest;
  for (const std::string_view bytes : contents) digest.add(bytes);
  // Of several bots in the same files, `use` may have chosen another.
  if (sources.files.size() > 1) digest.add(text::joined(sources.units));
  return digest.hex();
}

RankFailures rank_class(const RankPlay& play, std::vector<Contender> contenders) {
  RankFailures failures;
  for (const RubricTest& test : play.rubric.tests) {
    if (!test.ranking) continue;
    const auto ranked = play_despite_trouble(play, test, contenders, failures);
    if (play.shard) continue;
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
