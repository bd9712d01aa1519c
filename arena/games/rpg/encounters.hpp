#pragma once

#include <arena/rpg.hpp>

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

}  // namespace arena::rpg
