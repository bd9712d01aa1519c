#include "tournament/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "base/system/hashing.hpp"

namespace arena {
namespace {

std::int64_t pairs_among(std::size_t count) { return static_cast<std::int64_t>(count * (count - 1) / 2); }

}  // namespace

Pairing pairing_of(const Tournament& tournament, std::size_t one, std::size_t another) {
  const std::int64_t id =
      pairs_among(std::max(one, another)) + static_cast<std::int64_t>(std::min(one, another));
  if (tournament.entrants[another].name < tournament.entrants[one].name) std::swap(one, another);
  return {id, {one, another}};
}

std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) {
  if (id < 0 || id >= pairs_among(tournament.entrants.size())) return std::nullopt;
  auto later = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(id)));
  while (pairs_among(later + 1) <= id) ++later;
  const auto earlier = static_cast<std::size_t>(id - pairs_among(later));
  if (!meet(tournament, tournament.entrants[earlier], tournament.entrants[later])) return std::nullopt;
  return pairing_of(tournament, earlier, later);
}

bool meet(const Tournament& tournament, const Entrant& one, const Entrant& another) {
  return !tournament.gauntlet || one.challenger != another.challenger;
}

std::uint64_t seat_seed(const Tournament& tournament, const Pairing& pairing, Side side,
                        std::int64_t game_index) {
  const auto name = [&](Side whose) -> const std::string& {
    return tournament.entrants[pairing.entrants[whose]].name;
  };
  return Digest()
      .add(tournament.seed)
      .add(name(side))
      .add(name(other(side)))
      .add(static_cast<std::uint64_t>(game_index))
      .number();
}

Schedule::Schedule(const Tournament& tournament, std::vector<std::int64_t> finished)
    : tournament_(tournament), finished_(std::move(finished)) {}

std::optional<Pairing> Schedule::next() {
  const std::vector<Entrant>& entrants = tournament_.entrants;
  for (; later_ < entrants.size(); ++later_, place_ = 0) {
    const bool is_plan = entrants[later_].is_plan();
    while (place_ < (is_plan ? earlier_bots_.size() : later_)) {
      const std::size_t earlier = is_plan ? earlier_bots_[place_] : place_;
      ++place_;
      if (!meet(tournament_, entrants[earlier], entrants[later_])) continue;
      // Dealt like cards. The withdrawn are dealt too, so that their leaving moves nobody else's pairings.
      if (dealt_++ % tournament_.shard.count != tournament_.shard.index - 1) continue;
      if (entrants[earlier].withdrawn || entrants[later_].withdrawn) continue;
      const Pairing pairing = pairing_of(tournament_, earlier, later_);
      if (!std::binary_search(finished_.begin(), finished_.end(), pairing.id)) return pairing;
    }
    if (!is_plan) earlier_bots_.push_back(later_);
  }
  return std::nullopt;
}

std::int64_t Schedule::count_remaining() const {
  std::int64_t count = 0;
  for (Schedule rest = *this; rest.next();) ++count;
  return count;
}

}  // namespace arena
