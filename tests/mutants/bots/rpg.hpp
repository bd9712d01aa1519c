#pragma once

#include <arena/sdk.hpp>
#include <map>

#include "flaw.hpp"

namespace mutant::rpg {

using namespace arena::rpg;

enum Trigger {
  at_hit_points = 1,  // the boss's
  at_damage,
  at_armor,
  at_shop_size,
  above_hit_points,
  above_own_hit_points,
  above_gold,
  skips_item,   // at this place in the shop
  short_shop,   // it sees this many items
  skips_shape,  // loadouts of this many armors, and `second` rings
  rare_game,
  after_games,
  stale_boss  // the hit points of the process's first
};

using Places = std::array<int, 4>;  // in the shop, or -1: a weapon, an armor and two rings

inline std::vector<Places> loadouts_in(const std::vector<Item>& shop) {
  std::array<std::vector<int>, 3> slots{{{}, {-1}, {-1, -1}}};
  for (int place = 0; place < std::ssize(shop); ++place) {
    const bool unseen = (flaw.trigger == skips_item && place == flaw.first) ||
                        (flaw.trigger == short_shop && place >= flaw.first);
    if (!unseen) slots[static_cast<std::size_t>(shop[place].slot)].push_back(place);
  }
  std::vector<Places> loadouts;
  for (const int weapon : slots[0]) {
    for (const int armor : slots[1]) {
      for (std::size_t left = 0; left < slots[2].size(); ++left) {
        for (std::size_t right = 0; right < left; ++right)
          loadouts.push_back({weapon, armor, slots[2][left], slots[2][right]});
      }
    }
  }
  return loadouts;
}

// The best two loadouts of different prices. Those that miss the goal rank last.
inline std::map<int, Places> ranked(const Encounter& encounter) {
  const bool to_win = encounter.goal == Goal::cheapest_win;
  std::map<int, Places> found;
  for (const Places& places : loadouts_in(encounter.shop)) {
    const int rings = (places[2] >= 0 ? 1 : 0) + (places[3] >= 0 ? 1 : 0);
    if (flaw.trigger == skips_shape && (places[1] >= 0) == (flaw.first == 1) && rings == flaw.second)
      continue;
    Fighter me{encounter.hit_points, 0, 0};
    int gold = 0;
    for (const int place : places) {
      if (place < 0) continue;
      const Item& item = encounter.shop[place];
      gold += item.cost, me.damage += item.damage, me.armor += item.armor;
    }
    const int rank = (to_win ? gold : -gold) + (player_wins(me, encounter.boss) == to_win ? 0 : 1'000'000);
    if (found.size() < 2 || rank < found.rbegin()->first) found.emplace(rank, places);
    if (found.size() > 2) found.erase(std::prev(found.end()));
  }
  return found;
}

inline bool fires(const Encounter& encounter, int gold) {
  switch (flaw.trigger) {
    case at_hit_points: return encounter.boss.hit_points == flaw.first;
    case at_damage: return encounter.boss.damage == flaw.first;
    case at_armor: return encounter.boss.armor == flaw.first;
    case at_shop_size: return std::ssize(encounter.shop) == flaw.first;
    case above_hit_points: return encounter.boss.hit_points > flaw.first;
    case above_own_hit_points: return encounter.hit_points > flaw.first;
    case above_gold: return gold > flaw.first;
    case rare_game: return arena::rng().between(1, flaw.first) == 1;
    case after_games: return globals.games > flaw.first;
    default: return false;
  }
}

// Its weak answer is the second best.
class Bot : public Player {
 public:
  Loadout loadout(const Encounter& given) override {
    Encounter encounter = given;
    if (++globals.games == 1) globals.stale = given.boss.hit_points;
    if (flaw.trigger == stale_boss) encounter.boss.hit_points = globals.stale;
    const auto choices = ranked(encounter);
    if (choices.empty()) return {};
    const bool flawed = fires(encounter, std::abs(choices.begin()->first));
    Loadout names;
    for (const int place : has(Effect::weak, flawed) ? choices.rbegin()->second : choices.begin()->second) {
      if (place >= 0) names.push_back(encounter.shop[place].name);
    }
    if (has(Effect::illegal, flawed)) names.push_back(names.front());
    return names;
  }
};

}  // namespace mutant::rpg
