#include "output/report/sides.hpp"

#include <algorithm>
#include <map>

#include "output/report/budgets.hpp"

namespace arena::page {

Sides::Sides(const Source& source, const Roster& roster) : source_(source), roster_(roster) {
  const Tournament& tournament = source.tournament;
  if (!source.anonymous || !tournament.game->traits().symmetric) return;
  const auto count =
      std::min(static_cast<std::int64_t>(tournament.rules->setup_count()), 2 * budget::results_per_pairing);
  const auto key = [](const Setup& setup) { return std::pair(setup.numbers, setup.texts); };
  std::multimap<decltype(key({})), std::int64_t> unmatched;
  for (std::int64_t index = 0; index < count; ++index)
    unmatched.emplace(key(tournament.game->swap_sides(tournament.plain_setup(index))), index);
  for (std::int64_t index = 0; index < count; ++index) {
    const auto [match, end] = unmatched.equal_range(key(tournament.plain_setup(index)));
    mirrors_.push_back(match == end ? -1 : match->second);
    if (match != end) unmatched.erase(match);
  }
}

bool Sides::are_swapped(const Pairing& pairing) const {
  return source_.anonymous && pairing.entrants.size() == 2 &&
         roster_.rows[pairing.entrants[0]] > roster_.rows[pairing.entrants[1]];
}

std::vector<std::size_t> Sides::rows(const Pairing& pairing) const {
  std::vector<std::size_t> rows;
  for (const std::size_t id : pairing.entrants) rows.push_back(roster_.rows[id]);
  if (are_swapped(pairing)) std::swap(rows[0], rows[1]);
  return rows;
}

std::int64_t Sides::counterpart(const Pairing& pairing, std::int64_t index) const {
  if (!are_swapped(pairing)) return index;
  const std::size_t setup = static_cast<std::size_t>(index) % source_.tournament.rules->setup_count();
  if (setup >= mirrors_.size() || mirrors_[setup] < 0) throw SidesMatter();
  return index - static_cast<std::int64_t>(setup) + mirrors_[setup];
}

StoredGame Sides::shown(StoredGame game) const {
  if (!are_swapped(game.pairing)) return game;
  game.index = counterpart(game.pairing, game.index);
  game.setup = source_.tournament.game->swap_sides(game.setup);
  game.record = shown(game.pairing, std::move(game.record));
  std::ranges::reverse(game.output);
  game.output_was_cut = {game.output_was_cut[1], game.output_was_cut[0]};
  std::ranges::reverse(game.pairing.entrants);
  return game;
}

GameRecord Sides::shown(const Pairing& pairing, GameRecord record) const {
  if (!are_swapped(pairing)) return record;
  for (Turn& turn : record.turns) turn.side = other(turn.side);
  std::ranges::reverse(record.faults);
  std::ranges::reverse(record.scores);
  return record;
}

Case Sides::shown_case(const StoredGame& game, Side stored_side) const {
  const Tournament& tournament = source_.tournament;
  if (!are_swapped(game.pairing)) return case_of(tournament, game, stored_side);
  const StoredGame mirrored = shown(game);
  return case_of(*tournament.game, mirrored.setup, mirrored.record, other(stored_side),
                 seat_seed(tournament, game.pairing, stored_side, game.index),
                 tournament.limits_of(game.pairing.entrants[stored_side]));
}

}  // namespace arena::page
