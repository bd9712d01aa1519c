#include <algorithm>
#include <functional>

#include "games/rpg/encounters.hpp"

namespace arena::rpg {
namespace {

constexpr int most_hit_points = 200, most_weapon_damage = 10, most_cost_of_a_point = 30, most_boss_armor = 13;

// Whether an encounter's best loadout depends on one edge of the rules.
using Edge = std::function<bool(const Encounter&, const Loadout& best)>;

std::ptrdiff_t count_in_slot(const Encounter& encounter, const Loadout& loadout, Slot slot) {
  return std::count_if(loadout.begin(), loadout.end(),
                       [&](auto& name) { return find_item(encounter.shop, name)->slot == slot; });
}

// The race is won by striking first, or lost by a single blow.
bool turns_on_first_strike(const Encounter& encounter, const Loadout& best) {
  const Fighter player = equip(encounter, best);
  const int needed = blows_to_defeat(player, encounter.boss);
  return needed - blows_to_defeat(encounter.boss, player) == (encounter.goal == Goal::cheapest_win ? 0 : 1);
}

std::vector<Edge> edges() {
  const auto buys = [](int armors, int rings) -> Edge {
    return [=](const Encounter& encounter, const Loadout& best) {
      return count_in_slot(encounter, best, Slot::armor) == armors &&
             count_in_slot(encounter, best, Slot::ring) == rings;
    };
  };
  return {buys(0, 0),
          buys(1, 0),
          buys(0, 1),
          buys(0, 2),
          buys(1, 2),
          turns_on_first_strike,
          [](const Encounter& encounter, const Loadout& best) {
            return equip(encounter, best).damage <= encounter.boss.armor;
          },
          [](const Encounter& encounter, const Loadout& best) {
            return equip(encounter, best).armor >= encounter.boss.damage;
          }};
}

// Bosses from the feeble to the heavily armored, where the edges are.
Fighter extreme_boss(const Encounter& encounter, Random& random) {
  const int most = random.between(0, 1) == 0 ? encounter.hit_points / 4 + 1 : encounter.hit_points * 4;
  return {std::min(random.between(1, most), number_limit), random.between(0, 14),
          random.between(0, most_boss_armor)};
}

std::vector<Item> random_shop(Random& random) {
  // Familiar names with other prices and powers, in another order: memorised answers fail.
  std::vector<Item> shop = default_shop();
  std::erase_if(shop, [&](const Item& item) { return item.name != "Dagger" && random.between(0, 2) == 0; });
  if (random.between(0, 7) == 0)
    std::erase_if(shop, [](const Item& item) { return item.slot == Slot::armor; });
  if (random.between(0, 7) == 0)
    std::erase_if(shop, [](const Item& item) { return item.slot == Slot::ring; });
  int rings = 0;
  for (Item& item : shop) {
    const bool mixed = random.between(0, 4) == 0;
    const bool attacks = item.slot == Slot::weapon || (item.slot == Slot::ring && random.between(0, 1) == 0);
    const int power =
        item.slot == Slot::weapon ? random.between(2, most_weapon_damage) : random.between(1, 4);
    item.damage = attacks ? power : static_cast<int>(mixed);
    item.armor = attacks ? static_cast<int>(mixed) : power;
    item.cost = random.between(1, most_cost_of_a_point) * power;
    if (item.slot == Slot::ring) item.name = "Ring " + std::string(1, static_cast<char>('A' + rings++));
  }
  for (std::size_t i = shop.size(); i > 1; --i) std::swap(shop[i - 1], shop[random() % i]);
  return shop;
}

}  // namespace

std::vector<Encounter> exam_encounters(const Encounter& common, int count, std::uint64_t seed) {
  constexpr int cases_per_edge = 4;
  Random random(seed);
  const Outfits outfits(common.shop);
  std::vector<Encounter> encounters;
  Encounter encounter = common;
  for (const Edge& edge : edges()) {
    // A shop may make an edge impossible, so the search for one is bounded.
    for (int attempt = 0, found = 0; attempt < 2000 && found < cases_per_edge; ++attempt) {
      encounter.boss = extreme_boss(common, random);
      const auto best = outfits.best(common.goal, common.hit_points, encounter.boss);
      if (!best || !edge(encounter, *best)) continue;
      encounters.push_back(encounter);
      ++found;
    }
  }
  while (std::ssize(encounters) < count / 2) {
    encounter.boss = random_boss(common, outfits, random);
    encounters.push_back(encounter);
  }
  std::stable_sort(encounters.begin(), encounters.end(), [](const Encounter& a, const Encounter& b) {
    return a.boss.hit_points < b.boss.hit_points;
  });
  const auto in_given_shop = std::ssize(encounters);
  while (std::ssize(encounters) < count) {
    encounter.shop = random_shop(random);
    encounter.hit_points = random.between(20, most_hit_points);
    encounter.boss = random_boss(encounter, Outfits(encounter.shop), random);
    encounters.push_back(encounter);
  }
  std::stable_sort(encounters.begin() + in_given_shop, encounters.end(),
                   [](const Encounter& a, const Encounter& b) { return a.shop.size() < b.shop.size(); });
  return encounters;
}

Encounter largest_in_exam() {
  std::vector<Item> shop = default_shop();
  const int armor = std::ranges::max(shop, {}, &Item::armor).armor;
  for (Item& item : shop)
    item = {item.name, item.slot, most_cost_of_a_point * most_weapon_damage, most_weapon_damage, armor};
  // The boss is the strongest that random_boss or extreme_boss gives.
  return {Goal::cheapest_win,
          most_hit_points,
          {2 * most_hit_points, most_weapon_damage + armor, most_boss_armor},
          shop};
}

std::vector<Encounter> encounters_up_to(const Fighter& most, Encounter common, std::uint64_t seed) {
  Random random(seed);
  const Outfits outfits(common.shop);
  std::vector<Encounter> encounters;
  for (int Fighter::*number : {&Fighter::hit_points, &Fighter::damage, &Fighter::armor}) {
    for (int value = number == &Fighter::hit_points ? 1 : 0; value <= most.*number; ++value) {
      for (int attempt = 0; attempt < 200; ++attempt) {
        common.boss = {random.between(1, most.hit_points), random.between(0, most.damage),
                       random.between(0, most.armor)};
        common.boss.*number = value;
        if (!outfits.can_meet(common.goal, common.hit_points, common.boss)) continue;
        encounters.push_back(common);
        break;
      }
    }
  }
  return encounters;
}

}  // namespace arena::rpg
