#pragma once

#include <arena/rpg.hpp>

#include <vector>

#include "base/system/files.hpp"
#include "games/rpg/game.hpp"
#include "games/rpg/solver.hpp"

namespace arena::rpg {

constexpr int number_limit = 100'000'000;  // so that four items add up within an int
constexpr std::size_t shop_limit = 100;
constexpr std::size_t item_name_limit = 100;
constexpr int boss_limit = 100'000;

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

// Three lines such as "Hit Points: 104", in any order, letter case, spacing and encoding.
// The file may also list the shop, as the puzzle does, but only if it is this one.
Fighter read_boss_file(const fs::path& file, const std::vector<Item>& shop = default_shop());

}  // namespace arena::rpg
