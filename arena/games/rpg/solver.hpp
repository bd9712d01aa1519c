#pragma once

#include <arena/rpg.hpp>
#include <optional>
#include <vector>

#include "referee/solver.hpp"

namespace arena::rpg {

// Every legal loadout of a shop, added up once so that many bosses can be tried against it.
class Outfits {
 public:
  explicit Outfits(std::vector<Item> shop);

  const std::vector<Item>& shop() const { return shop_; }

  // The cheapest win or the costliest loss, if any loadout meets the goal.
  std::optional<Loadout> best(Goal goal, int hit_points, const Fighter& boss) const;
  // Whether there is one; far quicker in a large shop.
  bool can_meet(Goal goal, int hit_points, const Fighter& boss) const;

 private:
  struct Outfit {
    int cost = 0, damage = 0, armor = 0;
    std::array<int, 4> items{};  // places in the shop, or -1
  };

  std::vector<Item> shop_;
  std::vector<Outfit> cheapest_first_;       // for each damage and armor, only the cheapest and the costliest
  std::vector<Outfit> strongest_, weakest_;  // those that no other passes in both damage and armor
};

bool is_same_shop(const std::vector<Item>& one, const std::vector<Item>& another);

std::optional<Loadout> best_loadout(const Encounter& encounter);

const Solver& boss_solver();

}  // namespace arena::rpg
