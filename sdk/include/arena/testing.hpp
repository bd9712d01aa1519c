// Whole games between two Players, for unit tests. There is no arena here: no sandbox, no time-outs, and
// a Player's exception reaches the test. Give each game new Players, as the arena does.
#pragma once

#include <algorithm>
#include <arena/fields.hpp>
#include <arena/sdk.hpp>
#include <chrono>

namespace arena {

template <class Position>
class PlayerOf;

// A Player that gives an illegal answer loses. If both do, both lose.
struct GameResult {
  bool first_won = false, second_won = false;
  bool first_illegal = false, second_illegal = false;

  bool is_tie() const { return !first_won && !second_won && !first_illegal && !second_illegal; }
};

namespace detail {

// Gives the Player, with the usual 100 ms on its time_left().
template <class Player>
Player& timed(Player& player) {
  restart_clock();
  return player;
}

inline GameResult by_lead(long long first_players_lead) {
  return {first_players_lead > 0, first_players_lead < 0};
}

inline GameResult by_illegal(bool first, bool second) { return {!first, !second, first, second}; }

template <class Position>
auto turn_passes(const Position& before, const Position& after, int /*preferred*/)
    -> decltype(before.mover() != after.mover()) {
  return before.mover() != after.mover();
}
template <class Position>
bool turn_passes(const Position& /*before*/, const Position& /*after*/, long /*otherwise*/) {
  return true;
}

}  // namespace detail

// Cakes. `first` is the chooser.
inline GameResult play(cakes::Player& first, cakes::Player& second, int pile) {
  bool firsts_turn = detail::timed(first).firstmove(pile);
  for (int last = 0; pile > 0 && !(pile == 1 && last == 1); firsts_turn = !firsts_turn) {
    const int take = detail::timed(firsts_turn ? first : second).move(pile, last);
    if (!cakes::is_legal(pile, last, take)) return detail::by_illegal(firsts_turn, !firsts_turn);
    pile -= take;
    last = take;
  }
  return detail::by_lead(firsts_turn ? 1 : -1);
}

inline GameResult play(castles::Player& first, castles::Player& second, castles::Battle battle = {}) {
  battle.history.clear();
  castles::Battle seconds_view = battle;
  int battles_ahead = 0;
  for (int round = 0; round < battle.rounds; ++round) {
    const castles::Allocation mine = detail::timed(first).allocation(battle);
    const castles::Allocation theirs = detail::timed(second).allocation(seconds_view);
    if (!is_legal(battle, mine) || !is_legal(battle, theirs))
      return detail::by_illegal(!is_legal(battle, mine), !is_legal(battle, theirs));
    const long long lead = castles::margin(battle.values, mine, theirs);
    if (lead != 0) battles_ahead += lead > 0 ? 1 : -1;
    battle.history.push_back({mine, theirs});
    seconds_view.history.push_back({theirs, mine});
  }
  return detail::by_lead(battles_ahead);
}

inline GameResult play(rpg::Player& first, rpg::Player& second, const rpg::Encounter& encounter) {
  const rpg::Loadout mine = detail::timed(first).loadout(encounter);
  const rpg::Loadout theirs = detail::timed(second).loadout(encounter);
  if (!is_legal(encounter, mine) || !is_legal(encounter, theirs))
    return detail::by_illegal(!is_legal(encounter, mine), !is_legal(encounter, theirs));
  if (!meets_goal(encounter, mine) || !meets_goal(encounter, theirs))
    return {meets_goal(encounter, mine), meets_goal(encounter, theirs)};
  const int dearer = cost(encounter, mine) - cost(encounter, theirs);
  return detail::by_lead(encounter.goal == rpg::Goal::cheapest_win ? -dearer : dearer);
}

// Any game of turns, from this position, in which `first` is to move.
template <class Position>
GameResult play(PlayerOf<Position>& first, PlayerOf<Position>& second, Position position) {
  bool firsts_turn = true;
  for (auto moves = position.moves(); !moves.empty(); moves = position.moves()) {
    const auto move = detail::timed(firsts_turn ? first : second).move(position);
    if (!detail::is_among(moves, move)) return detail::by_illegal(firsts_turn, !firsts_turn);
    const Position next = position.after(move);
    if (detail::turn_passes(position, next, 0)) firsts_turn = !firsts_turn;
    position = next;
  }
  return detail::by_lead(static_cast<long long>(position.outcome()) * (firsts_turn ? 1 : -1));
}

}  // namespace arena
