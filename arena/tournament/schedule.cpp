#include "tournament/schedule.hpp"

#include <algorithm>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"

namespace arena {
namespace {

Pairing with_sides(const Tournament& tournament, Pairing pairing) {
  Company& pair = pairing.entrants;
  if (pair.size() == 2 && tournament.entrants[pair[1]].name < tournament.entrants[pair[0]].name)
    std::swap(pair[0], pair[1]);
  return pairing;
}

}  // namespace

std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) {
  const std::optional<Pairing> found = tournament.format->find_pairing(tournament, id);
  return found ? with_sides(tournament, *found) : found;
}

Names names_of(const Tournament& tournament, const Pairing& pairing) {
  Names names;
  for (const std::size_t id : pairing.entrants) names.push_back(tournament.entrants[id].name);
  return names;
}

std::string rivals_of(Names names, Side side) {
  names.erase(names.begin() + static_cast<std::ptrdiff_t>(side));
  return text::joined(names);
}

std::uint64_t seat_seed(const Tournament& tournament, const Pairing& pairing, Side side,
                        std::int64_t game_index) {
  const auto name = [&](Side whose) -> const std::string& {
    return tournament.entrants[pairing.entrants[whose]].name;
  };
  Digest digest;
  digest.add(pairing.draw.value_or(tournament.seed)).add(name(side));
  if (tournament.format == tables_format) {
    digest.add(static_cast<std::uint64_t>(game_index));
    if (tournament.has_drawn_tables()) digest.add(static_cast<std::uint64_t>(pairing.id)).add(side);
  } else if (tournament.has_common_seeds) {
    digest.add(static_cast<std::uint64_t>(side == 0 ? game_index : tournament.mirror_of(game_index)));
  } else {
    digest.add(name(other(side))).add(static_cast<std::uint64_t>(game_index));
  }
  // So that a rematch has other games.
  if (pairing.round > 0) digest.add(static_cast<std::uint64_t>(pairing.round));
  return digest.number();
}

Schedule::Schedule(const Tournament& tournament, std::vector<PairingScore> finished)
    : tournament_(tournament),
      finished_(std::move(finished)),
      pairings_(tournament.format->pairings(tournament, finished_)) {}

std::optional<Pairing> Schedule::next() {
  while (std::optional<Pairing> pairing = pairings_()) {
    // Dealt like cards. The withdrawn are dealt too, so that their leaving moves nobody else's pairings.
    if (!pairing->is_play_off) ++dealt_;
    if ((dealt_ - 1) % tournament_.shard.count != tournament_.shard.index - 1) continue;
    if (std::ranges::any_of(pairing->entrants,
                            [&](std::size_t id) { return tournament_.entrants[id].withdrawn; }))
      continue;
    if (!pairing->draw) pairing->draw = tournament_.draw;
    if (!std::ranges::binary_search(finished_, pairing->id, {}, &PairingScore::id))
      return with_sides(tournament_, *pairing);
  }
  return std::nullopt;
}

std::int64_t Schedule::count_remaining() const {
  std::int64_t count = 0;
  for (Schedule rest = *this; rest.next();) ++count;
  return count;
}

}  // namespace arena
