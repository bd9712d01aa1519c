#pragma once

#include <arena/cakes.hpp>

#include <arena/fields.hpp>
#include <vector>

#include "referee/check.hpp"
#include "referee/game.hpp"
#include "referee/solver.hpp"

// Cakes, a take-away game: its setup and calls. The rules are in game.cpp.
namespace arena::cakes {

constexpr int pile_limit = 1'000'000;

struct Pile {
  int cakes;
  int chooser;  // the side that says who starts
  std::vector<int>
      last{};  // what the last random move took, if any. Then there is no choice: `chooser` moves.
  ARENA_FIELDS(cakes, chooser, last)
};

struct FirstMove {
  using Answer = bool;
  static constexpr int method = Player::ArenaBinding::firstmove_call;
  static constexpr auto name = "firstmove", answer_is = "one number";
  int cakes;
  ARENA_FIELDS(cakes)
};

struct Move {
  using Answer = int;
  static constexpr int method = Player::ArenaBinding::move_call;
  static constexpr auto name = "move", answer_is = "one number";
  int cakes, last;
  ARENA_FIELDS(cakes, last)
};

using Calls = std::tuple<FirstMove, Move>;

inline Setup make_setup(int pile, Side chooser) { return encode(Pile{pile, static_cast<int>(chooser)}); }

const Game& game();

// Each configured pile twice, with each side as the chooser once.
std::shared_ptr<const Rules> read_piles(const config::Value& rules);

// Whether the player whose turn it is wins with perfect play. `cakes` is at least 1.
bool mover_wins(int cakes, int last);

std::vector<int> winning_moves(int cakes, int last);

const Solver& pile_solver();

std::vector<CheckKind> pile_checks();
Json largest_in_checks(const std::string& check, const config::Value& test);
constexpr int usual_largest_pile = 10'000;
Check read_large_piles(const CheckSettings& settings, int usual_seeds);

}  // namespace arena::cakes
