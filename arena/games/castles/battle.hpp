#pragma once

#include <arena/castles.hpp>

#include "referee/game.hpp"

namespace arena::castles {

constexpr std::size_t castle_limit = 1000;
constexpr int value_limit = 1'000'000;
constexpr int soldier_limit = 1'000'000'000;
constexpr int round_limit = 100'000;

// A game's setup is the opening that its Players get.
inline Setup setup_of(const Battle& battle) { return Player::ArenaBinding::write(battle); }
inline Battle battle_of(const Setup& setup) { return Player::ArenaBinding::read(setup); }

Battle read_battle(const config::Value& rules);

// One game a pairing, in which fixed plans may take part.
std::shared_ptr<const Rules> rules_for(const Battle& battle);

}  // namespace arena::castles
