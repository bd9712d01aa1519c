// Tries every legal loadout, and keeps the best that meets the goal.
#include <arena/sdk.hpp>

using namespace arena::rpg;

class Optimal : public Player {
 public:
  Loadout loadout(const Encounter& encounter) override {
    // An item with no name stands for buying nothing, once for armor and once for each hand.
    const Item nothing{"", Slot::ring, 0, 0, 0};
    std::vector<const Item*> weapons;
    std::vector<const Item*> armors{&nothing};
    std::vector<const Item*> rings{&nothing, &nothing};
    for (const Item& item : encounter.shop) {
      if (item.slot == Slot::weapon) weapons.push_back(&item);
      if (item.slot == Slot::armor) armors.push_back(&item);
      if (item.slot == Slot::ring) rings.push_back(&item);
    }

    for (const Item* weapon : weapons) {
      for (const Item* armor : armors) {
        for (std::size_t left = 0; left < rings.size(); ++left) {
          for (std::size_t right = 0; right < left; ++right)
            consider(encounter, {weapon, armor, rings[left], rings[right]});
        }
      }
    }
    return best_;
  }

 private:
  void consider(const Encounter& encounter, std::initializer_list<const Item*> items) {
    Fighter player{encounter.hit_points, 0, 0};
    int gold = 0;
    for (const Item* item : items) {
      gold += item->cost;
      player.damage += item->damage;
      player.armor += item->armor;
    }
    const bool wants_to_win = encounter.goal == Goal::cheapest_win;
    const bool better = best_.empty() || (wants_to_win ? gold < best_gold_ : gold > best_gold_);
    if (!better || player_wins(player, encounter.boss) != wants_to_win) return;

    best_gold_ = gold;
    best_.clear();
    for (const Item* item : items) {
      if (!item->name.empty()) best_.push_back(item->name);
    }
  }

  Loadout best_;
  int best_gold_ = 0;
};

ARENA_BOT(Optimal, "Optimal", "arena")
