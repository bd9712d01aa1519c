#include "grading/score_rule.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text/words.hpp"
#include "tournament/ratings/means.hpp"

namespace arena {
namespace {

using Length = ScoreRule::Length;

double fraction(std::int64_t share) { return static_cast<double>(share) / whole_share; }

std::int64_t in_whole_sets(double games, const Field& field) {
  return std::max<std::int64_t>(1, std::llround(std::ceil(games / static_cast<double>(field.games())))) *
         field.games();
}

void add_check(ScoreRule rule, const CheckSettings& settings, Rubric& rubric, RubricTest& test) {
  if (!settings.test.find("repeat"))
    rule.length = test.proportional ? Length::until_the_mark_is_steady : Length::until_it_can_tell;
  if (const auto margin = settings.test.find("margin"); margin && rule.length != Length::until_it_can_tell)
    margin->fail(R"("margin" is for a test that is passed or failed, and has no "repeat")");
  if (rubric.cases.plays_one_set) rule.length = Length::fixed;
  test.score_rule = std::make_shared<ScoreRule>(rule);
  test.field = std::make_shared<Field>(settings, rubric, rule.length != Length::fixed);
  test.check = [field = test.field, rule, plays_one_set = rubric.cases.plays_one_set](TestRun& bot) {
    return judge_scores(*field, rule, !plays_one_set, bot);
  };
}

}  // namespace

// An opening that the rules draw is no different from one of random moves.
int ScoreRule::games_per_trial(const Field& field) const {
  const Tournament& games = field.tournament();
  const bool takes_each_seat =
      measure == RankBy::points || (field.redraws_setups() && (games.sides() > 2 || games.mirror_of(0) == 1));
  return static_cast<int>(takes_each_seat ? games.sides() : games.games_per_trial());
}

std::unique_ptr<ThresholdTest> ScoreRule::make_test(const Field& field) const {
  const Tournament& games = field.tournament();
  if (measure == RankBy::points) return std::make_unique<AverageTest>(wanted, margin, wanted - from);
  const std::size_t kinds_of_trial =
      field.lineups() * games.rules->setup_count() / static_cast<std::size_t>(games_per_trial(field));
  return std::make_unique<SequentialTest>(kinds_of_trial, margin, wanted);
}

std::int64_t ScoreRule::fewest_games(const Field& field) const {
  if (length == Length::fixed) return field.games();
  const double trials = length == Length::until_the_mark_is_steady ? ThresholdTest::fewest_trials_for_credit
                        : measure == RankBy::points                ? AverageTest::fewest_trials
                                                    : SequentialTest::trials_for_a_winner(wanted, margin);
  return in_whole_sets(trials * games_per_trial(field), field);
}

std::int64_t ScoreRule::games_for_a_close_call(const Field& field) const {
  if (length == Length::fixed) return field.games();
  if (measure == RankBy::points) {
    // Nothing tells how far the scores will lie apart. This takes half of what is wanted, as in tiles.
    const double deviation = std::min(wanted - from, std::abs(wanted)) / 2;
    const double trials = length == Length::until_it_can_tell
                              ? 10 * std::pow(deviation / margin, 2) +
                                    std::max(10 * deviation, 3 * (wanted - from)) / margin + 30
                              : SequentialTest::trials_for_credit(1);
    return std::max(fewest_games(field),
                    in_whole_sets(std::min<double>(trials, AverageTest::most_trials), field));
  }
  // Such a test takes about three quarters of a fixed one's games at its worst.
  if (length == Length::until_it_can_tell)
    return std::max(fewest_games(field),
                    in_whole_sets(0.75 * SequentialTest::fixed_trials(wanted, margin), field));
  return in_whole_sets(std::min<double>(SequentialTest::trials_for_credit(wanted), most_games_for_credit),
                       field);
}

void read_score_share(const CheckSettings& settings, Rubric& rubric, RubricTest& test) {
  ScoreRule rule{RankBy::wins, fraction(read_share(settings.test, "share")), 0.1};
  if (rubric.game->read_rules(settings.rules, settings.seed)->sides() == 1)
    settings.test.at("check").fail("a bot that plays alone has no share; use average_score");
  settings.test.at("opponents");  // which has no default here
  if (const auto margin = settings.test.find("margin")) {
    rule.margin = fraction(read_share(settings.test, "margin"));
    if (rule.margin < 0.01) margin->fail(R"("margin" must be at least 1%, or the games would hardly end)");
  }
  add_check(rule, settings, rubric, test);
}

void read_average_score(const CheckSettings& settings, Rubric& rubric, RubricTest& test) {
  const Traits& game = rubric.game->traits();
  if (!game.has_points)
    settings.test.at("check").fail(
        fmt::format("{} has no points, only wins, losses and ties; use score_share", game.name));
  const config::Value at_least = settings.test.at("at_least");
  ScoreRule rule{RankBy::points, at_least.number(-largest_score, largest_score), 0, game.worst_score};
  if (rule.wanted <= game.worst_score)
    at_least.fail(
        fmt::format("every bot would pass, as even a fault scores {}", text::decimal(game.worst_score)));
  if (const auto from = settings.test.find("from")) {
    rule.from = from->number(game.worst_score, largest_score);
    if (!test.proportional) from->fail(R"("from" belongs with `credit: proportional`)");
    if (rule.from >= rule.wanted) from->fail(R"("from" must be below "at_least")");
  }
  rule.margin = std::abs(rule.wanted) / 10;
  const auto margin = settings.test.find("margin");
  if (margin) {
    rule.margin = margin->text().ends_with('%')
                      ? std::abs(rule.wanted) * fraction(read_share(settings.test, "margin"))
                      : margin->number(0, largest_score);
  }
  if (rule.margin == 0 && !test.proportional && !settings.test.find("repeat"))
    margin.value_or(at_least).fail(
        R"(this test needs a "margin" above 0: how far below "at_least" a bot must fail)");
  add_check(rule, settings, rubric, test);
}

}  // namespace arena
