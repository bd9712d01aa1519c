#include <fmt/core.h>

#include "base/system/hashing.hpp"
#include "games/rpg/encounters.hpp"
#include "games/rpg/game.hpp"
#include "referee/typed_game.hpp"

namespace arena::rpg {
namespace {

enum class Standard { legal, meets_goal, optimal };

struct LoadoutCheck {
  struct Question {
    Encounter encounter;
    Loadout best;
  };

  Standard standard;
  std::uint64_t seed;
  std::vector<Question> questions{};
  std::string coverage{};

  bool is_met(const Question& question, const GameRecord& record) const {
    if (record.faults[0]) return false;
    if (standard == Standard::legal) return true;
    const Encounter& encounter = question.encounter;
    const Loadout loadout = decode<Loadout>(record.turns[0].answer).value();
    return meets_goal(encounter, loadout) &&
           (standard == Standard::meets_goal || cost(encounter, loadout) == cost(encounter, question.best));
  }

  Finding operator()(BotUnderTest& bot) const {
    Finding finding{.total = std::ssize(questions)};
    CaseWalk walk(bot, finding.total, "encounter");
    while (const auto step = walk.next(finding)) {
      const Question& question = questions[static_cast<std::size_t>(step->index)];
      const std::uint64_t bot_seed = game_seed(seed, step->index + 1);
      const Setup setup = setup_of(question.encounter);
      FunctionSeat opponent = seat_answering<Calls>([&](const Buy&) { return question.best; });
      const GameRecord record = bot.play(setup, bot_seed, opponent, {});
      if (is_met(question, record)) {
        finding.passed += step->weight;
      } else if (!finding.failure) {
        finding.failure = bot.explain(setup, record, bot_seed);
        // A replay's opponent finds the best loadout itself.
        finding.failure->replay->opponent_answers.clear();
      }
    }
    finding.summary = walk.summary(finding);
    finding.coverage = coverage;
    return finding;
  }
};

Fighter read_largest_boss(const config::Value& most) {
  constexpr int limit = 1000;
  most.allow_keys({"hit_points", "damage", "armor"});
  return {most.at("hit_points").small_integer(1, limit), most.at("damage").small_integer(0, limit),
          most.at("armor").small_integer(0, limit)};
}

Check read_loadout_check(const CheckSettings& settings, Standard standard) {
  const auto cases = settings.test.find("cases");
  const auto named_goal = settings.test.find("goal");
  std::optional<Fighter> most;
  if (const auto up_to = settings.test.find("bosses_up_to")) most = read_largest_boss(*up_to);
  const std::vector<std::string> choices{"cheapest_win", "costliest_loss", "both"};
  Encounter common = read_player_and_shop(settings.rules);
  std::size_t chosen = settings.rules.find("goal") ? static_cast<std::size_t>(common.goal) : 2;
  if (named_goal) chosen = named_goal->choice(choices);
  LoadoutCheck check{
      standard,
      settings.seed,
      {},
      "Bosses and shops were generated, for " + (chosen == 2 ? "both goals" : choices[chosen]) + '.'};
  const auto ask = [&](const std::vector<Encounter>& encounters) {
    for (const Encounter& encounter : encounters) {
      if (auto best = best_loadout(encounter)) check.questions.push_back({encounter, *std::move(best)});
    }
  };
  for (const Goal goal : {Goal::cheapest_win, Goal::costliest_loss}) {
    if (chosen != 2 && chosen != static_cast<std::size_t>(goal)) continue;
    common.goal = goal;
    const std::uint64_t seed = Digest().add(name_of(goal)).add(settings.seed).number();
    ask(exam_encounters(common, cases ? cases->small_integer(50, 10'000) : 150, seed));
    if (most) ask(encounters_up_to(*most, common, seed));
  }
  if (check.questions.empty())
    settings.test.fail("under these rules no encounter has a goal that can be met");
  if (most) {
    // So that a test for each goal tries a bot's chance under twice the seeds.
    check.seed = Digest().add(settings.seed).add(choices[chosen]).number();
    check.coverage += fmt::format(
        " Wherever the goal could be met, they had each number of hit points up to {}, each damage up to {} "
        "and each armor up to {}, but not every combination.",
        most->hit_points, most->damage, most->armor);
  }
  return check;
}

CheckKind loadout_check(const std::string& name, Standard standard) {
  return {name, {"cases", "goal", "bosses_up_to"}, [standard](const CheckSettings& settings) {
            return read_loadout_check(settings, standard);
          }};
}

}  // namespace

std::vector<CheckKind> loadout_checks() {
  return {loadout_check("legal", Standard::legal), loadout_check("meets_goal", Standard::meets_goal),
          loadout_check("optimal", Standard::optimal)};
}

Json largest_in_checks(const std::string& /*check*/, const config::Value& test) {
  Encounter largest = largest_in_exam();
  if (const auto up_to = test.find("bosses_up_to")) {
    const Fighter most = read_largest_boss(*up_to);
    for (int Fighter::*number : {&Fighter::hit_points, &Fighter::damage, &Fighter::armor})
      largest.boss.*number = std::max(largest.boss.*number, most.*number);
  }
  return {
      {"hit_points", largest.hit_points}, {"shop", json_of(largest.shop)}, {"boss", json_of(largest.boss)}};
}

}  // namespace arena::rpg
