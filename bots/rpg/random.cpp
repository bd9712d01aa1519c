// Buys a random legal loadout, whatever the boss.
#include <arena/sdk.hpp>

using namespace arena::rpg;

class RandomShopper : public Player {
 public:
  Loadout loadout(const Encounter& encounter) override {
    Loadout bought;
    buy(encounter, Slot::weapon, 1, bought);
    buy(encounter, Slot::armor, arena::rng().between(0, 1), bought);
    buy(encounter, Slot::ring, arena::rng().between(0, 2), bought);
    return bought;
  }

 private:
  static void buy(const Encounter& encounter, Slot slot, int count, Loadout& bought) {
    std::vector<std::string> shelf;
    for (const Item& item : encounter.shop) {
      if (item.slot == slot) shelf.push_back(item.name);
    }
    for (; count > 0 && !shelf.empty(); --count) {
      const auto pick = shelf.begin() + arena::rng().between(0, static_cast<int>(shelf.size()) - 1);
      bought.push_back(*pick);
      shelf.erase(pick);
    }
  }
};

ARENA_BOT(RandomShopper, "Random", "arena")
