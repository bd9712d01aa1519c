// Starts with one weapon and adds an item at a time, never looking ahead.
#include <algorithm>
#include <arena/sdk.hpp>

using namespace arena::rpg;

class Greedy : public Player {
 public:
  Loadout loadout(const Encounter& encounter) override {
    // To win, buy the most strength per coin first. To lose dearly, buy the least.
    const bool wants_to_win = encounter.goal == Goal::cheapest_win;
    const auto worth = [](const Item& item) { return (item.damage + item.armor) / (item.cost + 1.0); };
    std::vector<Item> items = encounter.shop;
    std::stable_sort(items.begin(), items.end(), [&](const Item& a, const Item& b) {
      return wants_to_win ? worth(a) > worth(b) : worth(a) < worth(b);
    });

    const auto is_weapon = [](const Item& item) { return item.slot == Slot::weapon; };
    Loadout bought{std::find_if(items.begin(), items.end(), is_weapon)->name};
    for (const Item& item : items) {
      if (wants_to_win && meets_goal(encounter, bought)) break;
      bought.push_back(item.name);
      if (!is_legal(encounter, bought) || (!wants_to_win && !meets_goal(encounter, bought)))
        bought.pop_back();
    }
    return bought;
  }
};

ARENA_BOT(Greedy, "Greedy", "arena")
