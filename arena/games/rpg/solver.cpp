#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/system/interrupt.hpp"
#include "base/text/escape.hpp"
#include "base/text/words.hpp"
#include "games/rpg/encounters.hpp"
#include "referee/typed_game.hpp"

namespace arena::rpg {
namespace {

std::vector<int> places_of(const std::vector<Item>& shop, Slot slot) {
  std::vector<int> places;
  if (slot != Slot::weapon) places.push_back(-1);
  for (std::size_t place = 0; place < shop.size(); ++place) {
    if (shop[place].slot == slot) places.push_back(static_cast<int>(place));
  }
  return places;
}

template <class Visit>
void for_each_loadout(const std::vector<Item>& shop, Visit visit) {
  const std::vector<int> armors = places_of(shop, Slot::armor);
  const std::vector<int> rings = places_of(shop, Slot::ring);
  for (const int weapon : places_of(shop, Slot::weapon)) {
    for (const int armor : armors) {
      check_interrupt();
      for (const int left : rings) {
        for (const int right : rings) {
          if (left < right || (left == -1 && right == -1)) visit(std::array{weapon, armor, left, right});
        }
      }
    }
  }
}

Solution solve_boss(const Problem& problem) {
  Encounter encounter = read_player_and_shop(problem.rules);
  encounter.boss = read_boss_file(problem.options.at("--boss"), encounter.shop);
  Solution solution{.csv = "goal,cost,items\n"};
  for (const Goal goal : {Goal::cheapest_win, Goal::costliest_loss}) {
    encounter.goal = goal;
    const bool to_win = goal == Goal::cheapest_win;
    const std::optional<Loadout> best = best_loadout(encounter);
    solution.table += to_win ? "Cheapest win:   " : "Costliest loss: ";
    Json& json = solution.json[name_of(goal)];
    if (!best) {
      solution.table += to_win ? "none; every loadout loses\n" : "none; every loadout wins\n";
      solution.csv += name_of(goal) + ",,\n";
      continue;
    }
    const int gold = cost(encounter, *best);
    solution.table += fmt::format("{} gold ({})\n", gold, text::printable(text::joined(*best)));
    json = {{"cost", gold}, {"items", *best}};
    solution.csv += fmt::format("{},{},{}\n", name_of(goal), gold, text::csv_cell(text::joined(*best)));
  }
  return solution;
}

}  // namespace

Outfits::Outfits(std::vector<Item> shop) : shop_(std::move(shop)) {
  std::map<std::pair<int, int>, std::array<Outfit, 2>> extremes;
  for_each_loadout(shop_, [&](const std::array<int, 4>& places) {
    Outfit outfit{.items = places};
    for (const int place : places) {
      if (place < 0) continue;
      const Item& item = shop_[static_cast<std::size_t>(place)];
      outfit = {outfit.cost + item.cost, outfit.damage + item.damage, outfit.armor + item.armor, places};
    }
    auto& [cheapest, costliest] =
        extremes.try_emplace({outfit.damage, outfit.armor}, std::array{outfit, outfit}).first->second;
    if (outfit.cost < cheapest.cost) cheapest = outfit;
    if (outfit.cost > costliest.cost) costliest = outfit;
  });
  for (const auto& [strength, pair] : extremes) {
    cheapest_first_.insert(cheapest_first_.end(), pair.begin(), pair.end());
    if (weakest_.empty() || pair[0].armor < weakest_.back().armor) weakest_.push_back(pair[0]);
    while (!strongest_.empty() && strongest_.back().armor <= pair[0].armor) strongest_.pop_back();
    strongest_.push_back(pair[0]);
  }
  std::stable_sort(cheapest_first_.begin(), cheapest_first_.end(),
                   [](const Outfit& a, const Outfit& b) { return a.cost < b.cost; });
}

std::optional<Loadout> Outfits::best(Goal goal, int hit_points, const Fighter& boss) const {
  if (!can_meet(goal, hit_points, boss)) return std::nullopt;
  const bool to_win = goal == Goal::cheapest_win;
  for (std::size_t i = 0; i < cheapest_first_.size(); ++i) {
    const Outfit& outfit = cheapest_first_[to_win ? i : cheapest_first_.size() - 1 - i];
    if (player_wins({hit_points, outfit.damage, outfit.armor}, boss) != to_win) continue;
    Loadout loadout;
    for (const int place : outfit.items) {
      if (place >= 0) loadout.push_back(shop_[static_cast<std::size_t>(place)].name);
    }
    return loadout;
  }
  return std::nullopt;
}

bool Outfits::can_meet(Goal goal, int hit_points, const Fighter& boss) const {
  check_interrupt();
  const bool to_win = goal == Goal::cheapest_win;
  return std::ranges::any_of(to_win ? strongest_ : weakest_, [&](const Outfit& outfit) {
    return player_wins({hit_points, outfit.damage, outfit.armor}, boss) == to_win;
  });
}

bool is_same_shop(const std::vector<Item>& one, const std::vector<Item>& another) {
  return std::ranges::equal(one, another, [](const Item& a, const Item& b) {
    return std::tie(a.name, a.slot, a.cost, a.damage, a.armor) ==
           std::tie(b.name, b.slot, b.cost, b.damage, b.armor);
  });
}

std::optional<Loadout> best_loadout(const Encounter& encounter) {
  // Boss follows boss in one shop, and a large shop has a million loadouts to add up.
  thread_local std::optional<Outfits> last;
  if (!last || !is_same_shop(last->shop(), encounter.shop)) last.emplace(encounter.shop);
  return last->best(encounter.goal, encounter.hit_points, encounter.boss);
}

const Solver& boss_solver() {
  static const Solver solver{
      "The cheapest win and the costliest loss against a boss",
      "arena solve rpg --boss boss.txt",
      {{"--boss", "FILE", "A file with the lines Hit Points: N, Damage: N and Armor: N", true}},
      solve_boss};
  return solver;
}

}  // namespace arena::rpg
