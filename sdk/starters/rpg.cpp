// RPG: buy exactly one weapon, at most one armor and at most two rings, then fight the boss. The goal is
// the cheapest win or the costliest loss. Print with std::cout as you like: `arena replay` shows it.
#include <arena/sdk.hpp>

using namespace arena::rpg;

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  // The names of the items to buy. See encounter.goal, encounter.boss and encounter.shop.
  // meets_goal(encounter, loadout) and cost(encounter, loadout) tell how a loadout would do.
  Loadout loadout(const Encounter& encounter) override {
    for (const Item& item : encounter.shop) {
      if (item.slot == Slot::weapon) return {item.name};  // the first weapon. What else could you try?
    }
    return {};  // never reached: every shop has a weapon
  }
};

ARENA_BOT(MyBot)
