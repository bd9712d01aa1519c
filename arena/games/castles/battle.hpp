#pragma once

#include <arena/castles.hpp>

#include "referee/fields.hpp"
#include "referee/game.hpp"

namespace arena::castles {

constexpr std::size_t castle_limit = 1000;
constexpr int value_limit = 1'000'000;
constexpr int soldier_limit = 1'000'000'000;
constexpr int round_limit = 100'000;

// A Battle, with no history, is both a game's setup and the opening that its Players get.
constexpr auto fields(const Battle& /*type*/) {
  return std::tuple(Field{"soldiers", &Battle::soldiers}, Field{"rounds", &Battle::rounds},
                    Field{"values", &Battle::values});
}
inline Setup setup_of(const Battle& battle) { return encode(battle); }

struct Allocate {
  using Answer = Allocation;
  static constexpr int method = 0;
  static constexpr auto name = "allocation", answer_is = "a list of numbers";
  std::vector<int> last_battle;  // this side's allocation, then the other's; empty in the first
};
constexpr auto fields(const Allocate& /*type*/) {
  return std::tuple(Field{"last_battle", &Allocate::last_battle});
}

using Calls = std::tuple<Allocate>;

Battle read_battle(const config::Value& rules);

// One game a pairing, in which fixed plans may take part.
std::shared_ptr<const Rules> rules_for(const Battle& battle);

}  // namespace arena::castles
