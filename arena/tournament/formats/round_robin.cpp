#include "tournament/formats/round_robin.hpp"

#include <cmath>

namespace arena {
namespace {

std::int64_t pairs_among(std::size_t count) { return static_cast<std::int64_t>(count * (count - 1) / 2); }

const RoundRobin the_round_robin;

}  // namespace

const TournamentFormat* const round_robin_format = &the_round_robin;

// By rising id. A plan is paired only with the bots before it, so a field of plans costs one step a plan.
Pairings RoundRobin::pairings(const Tournament& tournament,
                              const std::vector<PairingScore>& /*so_far*/) const {
  return [this, &entrants = tournament.entrants, earlier_bots = std::vector<std::size_t>(),
          later = std::size_t{0}, place = std::size_t{0}]() mutable -> std::optional<Pairing> {
    for (; later < entrants.size(); ++later, place = 0) {
      const bool is_plan = entrants[later].is_plan();
      while (place < (is_plan ? earlier_bots.size() : later)) {
        const std::size_t earlier = is_plan ? earlier_bots[place] : place;
        ++place;
        if (meet(entrants[earlier], entrants[later]))
          return Pairing{pairs_among(later) + static_cast<std::int64_t>(earlier), {earlier, later}};
      }
      if (!is_plan) earlier_bots.push_back(later);
    }
    return std::nullopt;
  };
}

std::optional<Pairing> RoundRobin::find_pairing(const Tournament& tournament, std::int64_t id) const {
  if (id < 0 || id >= pairs_among(tournament.entrants.size())) return std::nullopt;
  auto later = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(id)));
  while (pairs_among(later + 1) <= id) ++later;
  const auto earlier = static_cast<std::size_t>(id - pairs_among(later));
  if (!meet(tournament.entrants[earlier], tournament.entrants[later])) return std::nullopt;
  return Pairing{id, {earlier, later}};
}

}  // namespace arena
