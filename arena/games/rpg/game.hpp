#pragma once

#include <arena/rpg.hpp>

#include <vector>

#include "referee/check.hpp"
#include "referee/fields.hpp"
#include "referee/game.hpp"

// RPG, shopping for a boss fight: its setup and call. The rules are in game.cpp.
namespace arena::rpg {

constexpr auto names(Goal /*type*/) { return std::array{"cheapest_win", "costliest_loss"}; }
constexpr auto names(Slot /*type*/) { return std::array{"weapon", "armor", "ring"}; }

constexpr auto fields(const Item& /*type*/) {
  return std::tuple(Field{"name", &Item::name}, Field{"slot", &Item::slot}, Field{"cost", &Item::cost},
                    Field{"damage", &Item::damage}, Field{"armor", &Item::armor});
}
constexpr auto fields(const Fighter& /*type*/) {
  return std::tuple(Field{"hit_points", &Fighter::hit_points}, Field{"damage", &Fighter::damage},
                    Field{"armor", &Fighter::armor});
}
// As a game's setup, an Encounter leaves the default shop out, which keeps tokens short.
constexpr auto fields(const Encounter& /*type*/) {
  return std::tuple(Field{"goal", &Encounter::goal}, Field{"hit_points", &Encounter::hit_points},
                    Field{"boss", &Encounter::boss}, Field{"shop", &Encounter::shop});
}

struct Buy {
  using Answer = Loadout;
  static constexpr int method = 0;
  static constexpr auto name = "loadout", answer_is = "a list of item names";
  Encounter encounter;
};
constexpr auto fields(const Buy& /*type*/) { return std::tuple(Field{"encounter", &Buy::encounter}); }

using Calls = std::tuple<Buy>;

const Game& game();

// legal, meets_goal and optimal.
std::vector<CheckKind> loadout_checks();

}  // namespace arena::rpg
