#pragma once

#include <arena/rpg.hpp>

#include <arena/fields.hpp>
#include <vector>

#include "referee/check.hpp"
#include "referee/game.hpp"

// RPG, shopping for a boss fight: its setup and call. The rules are in game.cpp.
namespace arena::rpg {

constexpr std::string_view arena_names(Goal /*type*/) { return "cheapest_win, costliest_loss"; }
constexpr std::string_view arena_names(Slot /*type*/) { return "weapon, armor, ring"; }

inline auto fields_of(Item& it) {
  return fields("name, slot, cost, damage, armor", it.name, it.slot, it.cost, it.damage, it.armor);
}
inline auto fields_of(Fighter& it) {
  return fields("hit_points, damage, armor", it.hit_points, it.damage, it.armor);
}
// As a game's setup, an Encounter leaves the default shop out, which keeps tokens short.
inline auto fields_of(Encounter& it) {
  return fields("goal, hit_points, boss, shop", it.goal, it.hit_points, it.boss, it.shop);
}

struct Buy {
  using Answer = Loadout;
  static constexpr int method = 0;
  static constexpr auto name = "loadout", answer_is = "a list of item names";
  Encounter encounter;
  ARENA_FIELDS(encounter)
};

using Calls = std::tuple<Buy>;

const Game& game();

// legal, meets_goal and optimal.
std::vector<CheckKind> loadout_checks();
Json largest_in_checks(const std::string& check, const config::Value& test);

}  // namespace arena::rpg
