#include "grading/rubric_costs.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "grading/score_rule.hpp"
#include "referee/story.hpp"
#include "tournament/evidence.hpp"

namespace arena {
namespace {

using Seconds = std::chrono::duration<double>;

// Each opponent plays this many games, unless it has used this much time after the fewest.
constexpr std::int64_t most_trial_games = 40, fewest_trial_games = 4;
constexpr auto trial_time = std::chrono::seconds(10);
constexpr std::int64_t setups_counted = 200;

Duration bounded(Seconds time) {
  return std::chrono::duration_cast<Duration>(std::min<Seconds>(time, std::chrono::hours(100'000)));
}

FunctionSeat random_player(const Game& game, const Setup& setup, Random& chance) {
  return FunctionSeat([&](const Call& call) { return game.random_answer(setup, call, chance); });
}

double moves_in(const GameRecord& record) {
  return static_cast<double>(std::ranges::count(record.turns, Side{0}, &Turn::side));
}

// What one lineup showed against random moves.
struct Sparring {
  double moves = 0;  // that the student has in a game
  Seconds time{};    // that the opponent takes in one
  bool varies = false;
  std::string fault;
};

Sparring spar(const Field& field, std::size_t place, Launcher& launcher) {
  const Tournament& games = field.tournament();
  const Lineup opponent(field, place, launcher);
  Sparring seen;
  std::uint64_t earlier_course = 0;
  std::int64_t played = 0;
  while (played < (games.sides() > 1 && !opponent.has_bot() ? 2 : most_trial_games) && seen.fault.empty() &&
         (played < fewest_trial_games || opponent.time_used() < trial_time)) {
    // Each game comes twice with the same moves of the student's, but with other chance for the rest.
    const std::int64_t index = played / 2;
    const Setup setup = games.rules->with_chance(games.setup(index), played);
    Random chance(field.bots_seed(index));
    FunctionSeat student = random_player(*games.game, setup, chance);
    Seating seating = opponent.seating(played);
    seating.seats[0] = &student;
    const GameRecord record = play_game(*games.game, setup, seating);
    seen.fault = text::trim(opponent.fault_in(record));
    const std::uint64_t course = EvidenceCounter::course_of(record);
    if (std::exchange(earlier_course, course) != course && played % 2 == 1) seen.varies = true;
    seen.moves += moves_in(record);
    ++played;
  }
  seen.moves /= static_cast<double>(played);
  seen.time = opponent.time_used() / played;
  return seen;
}

// Against one opponent. Counting stops where there are plenty.
std::int64_t different_setups(const Field& field, bool plays_on) {
  const Tournament& games = field.tournament();
  if (games.random_moves == 0 && !field.redraws_setups())
    return static_cast<std::int64_t>(games.rules->setup_count());
  std::set<std::uint64_t> setups;
  const std::int64_t count = plays_on ? setups_counted : std::min(setups_counted, games.games_per_pairing());
  for (std::int64_t index = 0; index < count; ++index)
    setups.insert(EvidenceCounter::hash_of(field.setup(index)));
  return std::ssize(setups);
}

void add_field(const RubricTest& test, const Sandbox& sandbox, TestCost& cost) {
  const Field& field = *test.field;
  Launcher launcher(sandbox);
  Seconds own{};
  Seconds opponents{};
  bool varies = false;
  for (std::size_t place = 0; place < field.lineups(); ++place) {
    const Sparring seen = spar(field, place, launcher);
    own += test.limits.longest_game(seen.moves) / field.lineups();
    opponents += seen.time / field.lineups();
    varies = varies || seen.varies;
    if (cost.opponents_fault.empty()) cost.opponents_fault = seen.fault;
  }
  const ScoreRule* rule = test.score_rule.get();
  // A budget bounds only the student's own time. Past the usual one, no_faults plays only a sample.
  const auto taken = [&](std::int64_t games, Seconds each) {
    auto count = static_cast<double>(games);
    const double within_budget = test.budget / std::max(each, Seconds(1e-9));
    if (test.overrun == Overrun::throws) count = std::min(count, within_budget);
    if (test.overrun == Overrun::samples && rule == nullptr)
      count = std::min(count, within_budget + least_sample);
    return bounded(count * (each + opponents));
  };
  cost.games = rule != nullptr ? rule->games_for_a_close_call(field) : field.games();
  cost.at_most = taken(*cost.games, own);
  // Under the usual clock, which nobody chose, bots are not expected to think.
  const bool invites_thought = test.limits.move || test.limits.game;
  cost.promised =
      taken(rule != nullptr ? rule->fewest_games(field) : field.games(), invites_thought ? own : Seconds{});
  cost.promised_if_close = taken(*cost.games, invites_thought ? own : Seconds{});
  if (rule != nullptr && !varies) {
    cost.different_games = different_setups(field, rule->length != ScoreRule::Length::fixed) *
                           static_cast<std::int64_t>(field.lineups());
  }
}

void add_ranking(const Game& game, const RubricTest& test, std::int64_t students, TestCost& cost) {
  const ClassRanking& ranking = test.ranking.value();
  const Rules& rules = *ranking.rules;
  double moves = 0;
  for (std::int64_t index = 0; index < fewest_trial_games; ++index) {
    Random chance(game_seed(ranking.seed, index));
    const Setup setup = rules.with_chance(rules.setup(chance() % rules.setup_count()), index);
    FunctionSeat both = random_player(game, setup, chance);
    moves += moves_in(play_game(game, setup, {{&both, &both}})) / fewest_trial_games;
  }
  const std::int64_t games = ranking.games_of_each(static_cast<std::size_t>(students));
  const std::int64_t runs = ranking.most_runs(static_cast<std::size_t>(students));
  const Seconds run = static_cast<double>(games) * test.limits.longest_game(moves);
  cost.games = runs * games;
  cost.at_most = bounded(std::min<Seconds>(run, test.budget) * runs);
}

}  // namespace

std::vector<TestCost> estimate_costs(const Rubric& rubric, const Sandbox& sandbox, std::int64_t students) {
  std::vector<TestCost> costs;
  for (const RubricTest& test : rubric.tests) {
    if (test.is_manual()) continue;
    TestCost& cost = costs.emplace_back(
        TestCost{.name = test.name, .at_most = test.only_loads ? test.limits.startup : test.budget});
    if (test.field) add_field(test, sandbox, cost);
    if (test.ranking) {
      add_ranking(*rubric.game, test, students, cost);
    } else if (test.overrun == Overrun::throws) {
      // The clocks may not let a bot use all of its budget.
      cost.promised = std::max(cost.promised, std::min(test.budget, cost.at_most));
    }
  }
  return costs;
}

std::string why_too_long(const Rubric& rubric, const std::vector<TestCost>& costs, Duration time_out) {
  Duration promised{};
  for (const TestCost& cost : costs) promised += cost.promised;
  if (promised <= time_for_tests(time_out)) return {};
  const TestCost& longest = *std::ranges::max_element(costs, {}, &TestCost::promised);
  return fmt::format(
      "a bot that uses the time which {} allows needs at least {}, of which {} for {}. A time-out of {} on "
      "Gradescope "
      "leaves {} for the tests, and those that do not end get no points",
      rubric.files[0].string(), text::rough_duration(promised), text::rough_duration(longest.promised),
      text::in_quotes(longest.name), text::rough_duration(time_out),
      text::rough_duration(time_for_tests(time_out)));
}

std::string why_too_long_if_close(const std::vector<TestCost>& costs, Duration time_out) {
  Duration needed{};
  for (const TestCost& cost : costs) needed += std::max(cost.promised, cost.promised_if_close);
  if (needed <= time_for_tests(time_out)) return {};
  return fmt::format(
      "a bot that uses all its time and is near a test's share needs about {}, but Gradescope leaves {}, so "
      "it would "
      "get no points there. Shorten the clock, or widen the margin, or grade with `arena grade`",
      text::rough_duration(needed), text::rough_duration(time_for_tests(time_out)));
}

}  // namespace arena
