// RPG: buy a loadout in a shop, then fight a boss. After Advent of Code 2015, day 21.
#pragma once

#include <algorithm>
#include <arena/bot.hpp>
#include <cstddef>
#include <string>
#include <vector>

namespace arena::rpg {

enum class Slot { weapon, armor, ring };
enum class Goal { cheapest_win, costliest_loss };

struct Item {
  std::string name;
  Slot slot;
  int cost, damage, armor;
};

struct Fighter {
  int hit_points, damage, armor;
};

struct Encounter {
  Goal goal;
  int hit_points;  // yours
  Fighter boss;
  std::vector<Item> shop;
};

// The names of the items to buy: exactly one weapon, at most one armor and at most two rings.
using Loadout = std::vector<std::string>;

inline std::vector<Item> default_shop() {
  return {
      {"Dagger", Slot::weapon, 8, 4, 0},     {"Shortsword", Slot::weapon, 10, 5, 0},
      {"Warhammer", Slot::weapon, 25, 6, 0}, {"Longsword", Slot::weapon, 40, 7, 0},
      {"Greataxe", Slot::weapon, 74, 8, 0},  {"Leather", Slot::armor, 13, 0, 1},
      {"Chainmail", Slot::armor, 31, 0, 2},  {"Splintmail", Slot::armor, 53, 0, 3},
      {"Bandedmail", Slot::armor, 75, 0, 4}, {"Platemail", Slot::armor, 102, 0, 5},
      {"Damage +1", Slot::ring, 25, 1, 0},   {"Damage +2", Slot::ring, 50, 2, 0},
      {"Damage +3", Slot::ring, 100, 3, 0},  {"Defense +1", Slot::ring, 20, 0, 1},
      {"Defense +2", Slot::ring, 40, 0, 2},  {"Defense +3", Slot::ring, 80, 0, 3},
  };
}

// Null if the shop has no such item.
inline const Item* find_item(const std::vector<Item>& shop, const std::string& name) {
  for (const Item& item : shop) {
    if (item.name == name) return &item;
  }
  return nullptr;
}

inline bool is_legal(const Encounter& encounter, const Loadout& loadout) {
  int weapons = 0;
  int armors = 0;
  int rings = 0;
  for (const std::string& name : loadout) {
    const Item* item = find_item(encounter.shop, name);
    if (item == nullptr || std::count(loadout.begin(), loadout.end(), name) > 1) return false;
    if (item->slot == Slot::weapon) ++weapons;
    if (item->slot == Slot::armor) ++armors;
    if (item->slot == Slot::ring) ++rings;
  }
  return weapons == 1 && armors <= 1 && rings <= 2;
}

inline int cost(const Encounter& encounter, const Loadout& loadout) {
  int gold = 0;
  for (const std::string& name : loadout) {
    if (const Item* item = find_item(encounter.shop, name)) gold += item->cost;
  }
  return gold;
}

// You, wearing the loadout.
inline Fighter equip(const Encounter& encounter, const Loadout& loadout) {
  Fighter player{encounter.hit_points, 0, 0};
  for (const std::string& name : loadout) {
    if (const Item* item = find_item(encounter.shop, name)) {
      player.damage += item->damage;
      player.armor += item->armor;
    }
  }
  return player;
}

// The hit points that one blow removes: always at least 1.
constexpr int blow(const Fighter& attacker, const Fighter& defender) {
  return std::max(1, attacker.damage - defender.armor);
}

constexpr int blows_to_defeat(const Fighter& attacker, const Fighter& defender) {
  return (defender.hit_points - 1) / blow(attacker, defender) + 1;
}

// The player strikes first, and so wins a race of equal length.
constexpr bool player_wins(const Fighter& player, const Fighter& boss) {
  return blows_to_defeat(player, boss) <= blows_to_defeat(boss, player);
}

// Whether the fight ends as the goal asks, at whatever price.
inline bool meets_goal(const Encounter& encounter, const Loadout& loadout) {
  return player_wins(equip(encounter, loadout), encounter.boss) == (encounter.goal == Goal::cheapest_win);
}

// Each game gets a new Player, which is asked once.
class Player : public detail::AnyPlayer {
 public:
  virtual Loadout loadout(const Encounter& encounter) = 0;

  class ArenaBinding;
};

// The rest is how the arena reaches a Player. A bot needs none of it.
// Some methods are templates only so that the bots of other games build faster.
class Player::ArenaBinding {
 public:
  static constexpr const char* game = "rpg";

  // Five numbers for the goal and the fighters, then four numbers and a name for each item.
  template <class = void>
  static Encounter read(const Message& message) {
    const int* next = message.numbers.data();
    Encounter encounter{static_cast<Goal>(next[0]), next[1], {next[2], next[3], next[4]}, {}};
    next += 5;
    for (const std::string& name : message.texts) {
      encounter.shop.push_back({name, static_cast<Slot>(next[0]), next[1], next[2], next[3]});
      next += 4;
    }
    return encounter;
  }

  explicit ArenaBinding(const arena_message& /*opening*/) {}

  template <class Bot>
  static constexpr bool is_complete() {
    static_assert(!std::is_abstract<Bot>::value,
                  "An RPG bot needs the method: "
                  "arena::rpg::Loadout loadout(const arena::rpg::Encounter& encounter) override.");
    return !std::is_abstract<Bot>::value;
  }

  template <class Bot>
  static Bot* create() {
    return detail::create_by_default<Bot>();
  }

  template <class = void>
  arena_message call(Player& player, int /*method*/, const arena_message& arguments) {
    Message given;
    detail::unpack(arguments, given);
    return detail::pack({{}, player.loadout(read(given))}, answer_);
  }

 private:
  std::string answer_;
};

}  // namespace arena::rpg
