#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "games/castles/counter_plan.hpp"
#include "games/castles/game.hpp"
#include "referee/typed_game.hpp"

namespace arena::castles {
namespace {

// Of the battles that `legal` makes up.
constexpr int most_castles = 30, highest_value = 1000, most_soldiers = 100'000, most_rounds = 5;

// The configured battle, the awkward ones, then random ones; smallest first.
std::vector<Battle> varied_battles(const Battle& configured, int count, Random& random) {
  const std::vector<int> usual = Battle().values;
  std::vector<Battle> battles{configured,
                              {{5}, 7, 1},
                              {{1, 1}, 1, 1},
                              {{3, 2, 1}, 10, 3},
                              {usual, 3, 1},
                              {usual, 101, most_rounds},
                              {usual, most_soldiers, 1},
                              {{7, 7, 7, 7, 7, 7, 7}, 100, 2},
                              {{1, 1, highest_value, 1}, 50, 1},
                              {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, 100, 1}};
  while (std::ssize(battles) < count) {
    Battle battle{std::vector<int>(static_cast<std::size_t>(random.between(2, most_castles))),
                  random.between(1, 1000), random.between(1, most_rounds - 1)};
    for (int& value : battle.values) value = random.between(1, 50);
    battles.push_back(battle);
  }
  std::stable_sort(battles.begin(), battles.end(), [](const Battle& a, const Battle& b) {
    return std::tuple(a.values.size(), a.soldiers, a.rounds) <
           std::tuple(b.values.size(), b.soldiers, b.rounds);
  });
  return battles;
}

Finding check_legal_allocations(BotUnderTest& bot, const Battle& configured, int count, std::uint64_t seed) {
  Random random(seed);
  const std::vector<Battle> battles = varied_battles(configured, count, random);
  Finding finding{.total = std::ssize(battles)};
  CaseWalk walk(bot, finding.total, "game");
  while (const auto step = walk.next(finding)) {
    const Battle& battle = battles[static_cast<std::size_t>(step->index)];
    const std::uint64_t bot_seed = game_seed(seed, step->index + 1);
    Random chance(random());
    FunctionSeat opponent =
        seat_answering<Calls>([&](const Allocate&) { return random_allocation(battle, chance); });
    const GameRecord record = bot.play(setup_of(battle), bot_seed, opponent, {});
    if (!record.faults[0]) {
      finding.passed += step->weight;
    } else if (!finding.failure) {
      finding.failure = bot.explain(setup_of(battle), record, bot_seed);
    }
  }
  finding.summary = walk.summary(finding) + " Castles, values, soldiers and rounds were varied.";
  return finding;
}

Check read_legal(const CheckSettings& settings) {
  const auto cases = settings.test.find("cases");
  return
      [battle = read_battle(settings.rules), count = cases ? cases->small_integer(10, 100'000) : 200,
       seed = settings.seed](BotUnderTest& bot) { return check_legal_allocations(bot, battle, count, seed); };
}

// Credit is for what the bot keeps from the plan, so a bot that loses every game earns nothing.
Check read_exploitability(const CheckSettings& settings) {
  const Battle battle = read_battle(settings.rules);
  const std::int64_t at_most = read_share(settings.test, "at_most");
  if (battle.rounds == 1 && at_most < whole_share / 2) {
    settings.test.at("at_most").fail(
        R"(in games of one battle some plan takes 50% from any bot; raise "at_most", or play more rounds)");
  }
  return [battle, at_most, seed = settings.seed](BotUnderTest& bot) {
    const CounterPlan counter = find_counter_plan(bot, battle, seed);
    const std::int64_t kept = 2 * counter.tally.games() - counter.tally.half_points();
    const std::int64_t needed = half_points_for(whole_share - at_most, counter.tally.games());
    return Finding{std::min(kept, needed), needed,
                   fmt::format("{}\nAt most {:g}% is allowed.", counter.account,
                               100 * static_cast<double>(at_most) / whole_share),
                   counter.first_fault || kept >= needed ? counter.first_fault : counter.lost_game,
                   Figure{100 * counter.share(), true}};
  };
}

}  // namespace

std::vector<CheckKind> battle_checks() {
  return {{"legal", {"cases"}, read_legal}, {"exploitability", {"at_most"}, read_exploitability}};
}

Json largest_in_checks(const std::string& check, const config::Value& /*test*/) {
  if (check == "exploitability") return {};
  return {{"values", std::vector(most_castles, highest_value)},
          {"soldiers", most_soldiers},
          {"rounds", most_rounds}};
}

}  // namespace arena::castles
