#include "output/report/sides.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "output/report/budgets.hpp"
#include "referee/story.hpp"

namespace arena::page {
namespace {

const Names one_way{"A", "B"};
const Names other_way{"B", "A"};

std::multiset<std::string> sentences_of(const Game& rules, const StoredGame& game, const Names& names) {
  std::multiset<std::string> sentences;
  for (const Step& step : retell(rules, game.setup, game.record)) sentences.insert(sentence(step, names));
  return sentences;
}

}  // namespace

// Two setups mirror each other if they read the same once the names are swapped.
Sides::Sides(const Source& source, const Roster& roster) : source_(source), roster_(roster) {
  if (!source.anonymous) return;
  const Tournament& tournament = source.tournament;
  const auto count =
      std::min(static_cast<std::int64_t>(tournament.rules->setup_count()), 2 * budget::results_per_pairing);
  std::multimap<std::string, std::int64_t> unmatched;
  for (std::int64_t index = 0; index < count; ++index)
    unmatched.emplace(tournament.game->describe_setup(tournament.setup(index), other_way), index);
  for (std::int64_t index = 0; index < count; ++index) {
    const auto [match, end] =
        unmatched.equal_range(tournament.game->describe_setup(tournament.setup(index), one_way));
    mirrors_.push_back(match == end ? -1 : match->second);
    if (match != end) unmatched.erase(match);
  }
}

bool Sides::are_swapped(const Pairing& pairing) const {
  return source_.anonymous && roster_.rows[pairing.entrants[0]] > roster_.rows[pairing.entrants[1]];
}

std::array<std::size_t, 2> Sides::rows(const Pairing& pairing) const {
  const Side first = are_swapped(pairing) ? 1 : 0;
  return {roster_.rows[pairing.entrants[first]], roster_.rows[pairing.entrants[other(first)]]};
}

std::int64_t Sides::counterpart(const Pairing& pairing, std::int64_t index) const {
  if (!are_swapped(pairing)) return index;
  const std::size_t setup = static_cast<std::size_t>(index) % source_.tournament.rules->setup_count();
  if (setup >= mirrors_.size() || mirrors_[setup] < 0) throw SidesMatter();
  return index - static_cast<std::int64_t>(setup) + mirrors_[setup];
}

StoredGame Sides::shown(StoredGame game) const {
  if (!are_swapped(game.pairing)) return game;
  const Game& rules = *source_.tournament.game;
  const std::multiset<std::string> as_played = sentences_of(rules, game, one_way);
  game.index = counterpart(game.pairing, game.index);
  game.setup = source_.tournament.setup(game.index);
  for (Turn& turn : game.record.turns) turn.side = other(turn.side);
  std::swap(game.record.faults[0], game.record.faults[1]);
  std::swap(game.output[0], game.output[1]);
  game.record.result = mirror_image(game.record.result);
  if (sentences_of(rules, game, other_way) != as_played) throw SidesMatter();
  return game;
}

}  // namespace arena::page
