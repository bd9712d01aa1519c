#pragma once

#include <arena/castles.hpp>
#include <arena/fields.hpp>
#include <arena/random.hpp>
#include <string>
#include <vector>

#include "referee/check.hpp"
#include "referee/game.hpp"
#include "referee/plans.hpp"
#include "referee/solver.hpp"

// Castles (Colonel Blotto): its setup and call. The rules are in game.cpp; plan_files/ reads fixed plans, and
// war/ fights them by the million.
namespace arena::castles {

constexpr std::size_t castle_limit = 1000;
constexpr int value_limit = 1'000'000;
constexpr int soldier_limit = 1'000'000'000;
constexpr int round_limit = 100'000;

// A Battle, with no history, is both a game's setup and the opening that its Players get.
inline auto fields_of(Battle& it) {
  return fields("soldiers, rounds, values", it.soldiers, it.rounds, it.values);
}
inline Setup setup_of(const Battle& battle) { return encode(battle); }

struct Allocate {
  using Answer = Allocation;
  static constexpr int method = 0;
  static constexpr auto name = "allocation", answer_is = "a list of numbers";
  std::vector<int> last_battle;  // this side's allocation, then the other's; empty in the first
  ARENA_FIELDS(last_battle)
};

using Calls = std::tuple<Allocate>;

const Game& game();

Battle read_battle(const config::Value& rules);

// One game a pairing, in which fixed plans may take part.
std::shared_ptr<const Rules> rules_for(const Battle& battle);

// Empty if the plan is legal. Else why not, to follow a subject: "uses 97 of 100 soldiers".
std::string why_illegal(const castles::Battle& rules, const Plan& plan);

// "has 9 numbers for 10 castles"
std::string wrong_length(std::size_t numbers, std::size_t castle_count);

// Lopsided, with empty castles, to try bots that learn from the history.
Allocation random_allocation(const Battle& battle, Random& random);

const Solver& field_solver();

// legal: for varied castles, values, soldiers and rounds. exploitability: see counter_plan.hpp.
std::vector<CheckKind> battle_checks();
Json largest_in_checks(const std::string& check, const config::Value& test);

}  // namespace arena::castles
