#include "mutants/bots/rpg.hpp"

#include <doctest/doctest.h>

#include "games/rpg/encounters.hpp"
#include "mutants/family.hpp"

using namespace mutant;
using namespace mutant::rpg;

namespace {

// A grid of bosses in the usual shop, then other hit points and smaller shops; each with its best price.
std::vector<std::pair<Encounter, int>> solved_encounters() {
  std::vector<std::pair<Encounter, int>> solved;
  const auto add = [&](const Outfits& outfits, int hit_points, const Fighter& boss) {
    for (const Goal goal : {Goal::cheapest_win, Goal::costliest_loss}) {
      const Encounter encounter{goal, hit_points, boss, outfits.shop()};
      if (const auto best = outfits.best(goal, hit_points, boss))
        solved.emplace_back(encounter, cost(encounter, *best));
    }
  };
  const Outfits usual(default_shop());
  for (int damage = 0; damage <= 15; ++damage) {
    for (int armor = 0; armor <= 15; ++armor) {
      for (int hit_points = 1; hit_points <= 200; ++hit_points) add(usual, 100, {hit_points, damage, armor});
    }
  }
  for (std::vector<Item> shop = default_shop(); !shop.empty(); shop.pop_back()) {
    const Outfits outfits(shop);
    for (int hit_points = 20; hit_points <= 200; ++hit_points) add(outfits, hit_points, {hit_points, 7, 1});
  }
  return solved;
}

bool goes_wrong() {
  static const std::vector<std::pair<Encounter, int>> solved = solved_encounters();
  // A stride that is prime to the count visits them all, and meets each kind early.
  for (std::size_t i = 0; i < solved.size(); ++i) {
    const auto& [encounter, price] = solved[i * 1'000'003 % solved.size()];
    const Loadout loadout = Bot().loadout(encounter);
    if (!is_legal(encounter, loadout) || !meets_goal(encounter, loadout) || cost(encounter, loadout) != price)
      return true;
  }
  return false;
}

}  // namespace

TEST_CASE("no mutant of an RPG bot gets full marks") {
  Family family("rpg");
  const std::vector<Effect> wrong{Effect::weak, Effect::weak, Effect::illegal};
  family.add("position", at_hit_points, from_to(1, 200, 2), wrong);
  family.add("undefined behaviour", at_hit_points, from_to(2, 200, 10), undefined_effects);
  for (const int trigger : {at_damage, at_armor}) {
    family.add("position", trigger, from_to(0, 15), wrong);
    family.add("undefined behaviour", trigger, from_to(0, 15), undefined_effects);
  }
  family.add("position", at_shop_size, from_to(5, 16), wrong);
  family.add("position", skips_item, from_to(0, 15));
  for (int rings = 0; rings <= 2; ++rings) family.add("position", skips_shape, {0, 1}, {Effect::weak}, rings);
  family.add("table size", short_shop, from_to(1, 16));
  for (const int trigger : {above_hit_points, above_own_hit_points, above_gold}) {
    family.add("table size", trigger, {50, 99, 100, 127, 150, 180}, wrong);
    family.add("undefined behaviour", trigger, {50, 99, 100, 127, 150, 180}, undefined_effects);
  }
  family.add("rare slip", rare_game, {2, 5, 10, 20, 30, 50, 75, 100}, wrong);
  family.add("state between games", after_games, {1, 2, 3, 10, 50, 100, 127, 255}, wrong);
  family.add("state between games", stale_boss, {0});
  family.add_uncovered("very rare slip", rare_game, from_to(150, 500, 50));
  family.add_uncovered("state after many games", after_games, {500, 750, 999});
  family.judge(goes_wrong, 250);
}
