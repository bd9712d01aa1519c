#include "mutants/bots/castles.hpp"

#include <doctest/doctest.h>

#include <set>

#include "mutants/family.hpp"

using namespace mutant;
using namespace mutant::castles;

namespace {

// Against an opponent that changes its plan in every battle.
bool goes_wrong_in(Battle battle) {
  Bot bot;
  int repeats = 0;
  for (int round = 0; round < battle.rounds; ++round) {
    const Allocation plan = bot.allocation(battle);
    if (!is_legal(battle, plan)) return true;
    repeats = round > 0 && plan == battle.history.back().mine ? repeats + 1 : 0;
    battle.history.push_back({plan, counter(battle, plan)});
  }
  return repeats >= 20;
}

bool goes_wrong() {
  std::set<Allocation> openings;
  for (int game = 0; game < 1000; ++game) openings.insert(Bot().allocation(Battle()));
  if (openings.size() < 100 || goes_wrong_in({Battle().values, 100, 100, {}})) return true;
  for (int count = 1; count <= 30; ++count) {
    for (int soldiers = 1; soldiers <= 1000; ++soldiers) {
      if (goes_wrong_in({from_to(1, count), soldiers, 2, {}})) return true;
    }
  }
  return false;
}

}  // namespace

TEST_CASE("no mutant of a castles bot gets full marks") {
  Family family("castles");
  const auto add_both = [&](const std::string& kind, int trigger, const std::vector<int>& firsts,
                            int second = 0) {
    family.add(kind, trigger, firsts, {Effect::illegal}, second);
    family.add("undefined behaviour", trigger, firsts, undefined_effects, second);
  };
  add_both("position", at_castles, from_to(1, 30));
  add_both("position", at_remainder, from_to(0, 15), 16);
  add_both("line", at_round, from_to(1, 100, 9));
  add_both("table size", above_castles, {8, 10, 16, 20, 25, 29});
  add_both("table size", above_soldiers, {100, 127, 255, 500, 999});
  add_both("table size", above_round, {1, 10, 20, 32, 50, 64, 99, 100});
  family.add("rare slip", rare_game, {2, 5, 10, 20, 50, 100, 200, 300, 400, 500}, {Effect::illegal});
  family.add("state between games", after_games, {1, 2, 3, 10, 50, 100, 127, 255, 500, 999},
             {Effect::illegal});
  family.add("state between games", stale_castles, {0});
  family.add("skill", few_openings, {1, 2, 3, 5});
  family.add("skill", stops_learning, {1, 2, 3, 5, 10});
  family.judge(goes_wrong, 150);
}
