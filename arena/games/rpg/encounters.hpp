#pragma once

#include <arena/rpg.hpp>

#include <optional>
#include <vector>

#include "base/system/files.hpp"
#include "games/rpg/game.hpp"
#include "referee/solver.hpp"

namespace arena::rpg {

constexpr int number_limit = 100'000'000;  // so that four items add up within an int
constexpr std::size_t shop_limit = 100;
constexpr std::size_t item_name_limit = 100;
constexpr int boss_limit = 100'000;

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

Setup setup_of(Encounter encounter);
Encounter with_its_shop(Encounter setup);

// The goal, the player's hit points and the shop of a `rules` map; no boss.
Encounter read_player_and_shop(const config::Value& rules);

// A boss that is a close match for some loadout, and for which the goal can be met.
Fighter random_boss(const Encounter& encounter, const Outfits& outfits, Random& random);

// One game for each boss.
std::shared_ptr<const Rules> read_encounters(const config::Value& rules, std::uint64_t seed);

// Encounters for grading, each with a solution: the edges of the rules first, then generated bosses in the
// given shop, then generated shops. `common` gives the goal, the hit points and the shop.
std::vector<Encounter> exam_encounters(const Encounter& common, int count, std::uint64_t seed);

// Each number at the most that those have under the usual rules.
Encounter largest_in_exam();

// For each of a boss's three numbers, an encounter with every value up to that of `most`, where one is found
// that has a solution.
std::vector<Encounter> encounters_up_to(const Fighter& most, Encounter common, std::uint64_t seed);

// Three lines such as "Hit Points: 104", in any order, letter case, spacing and encoding.
// The file may also list the shop, as the puzzle does, but only if it is this one.
Fighter read_boss_file(const fs::path& file, const std::vector<Item>& shop = default_shop());

}  // namespace arena::rpg
