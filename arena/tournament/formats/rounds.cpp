#include "tournament/formats/rounds.hpp"

#include "base/system/hashing.hpp"

namespace arena {

std::vector<std::size_t> field_of(const Tournament& tournament) {
  std::vector<std::size_t> field;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    if (!tournament.entrants[id].withdrawn) field.push_back(id);
  }
  return field;
}

std::vector<std::size_t> drawn_by_lot(const Tournament& tournament) {
  std::vector<std::size_t> field = field_of(tournament);
  std::vector<std::uint64_t> lots(tournament.entrants.size());
  const std::uint64_t seed = tournament.lots.value_or(tournament.seed);
  for (const std::size_t id : field)
    lots[id] = Digest().add("swiss").add(seed).add(tournament.entrants[id].name).number();
  std::ranges::sort(field, {}, [&](std::size_t id) { return lots[id]; });
  return field;
}

std::optional<std::array<std::int64_t, 2>> half_points_in(const Tournament& tournament, const Bout& bout,
                                                          std::int64_t pairing,
                                                          const std::vector<PairingScore>& so_far) {
  const auto played = std::ranges::lower_bound(so_far, pairing, {}, &PairingScore::id);
  if (played == so_far.end() || played->id != pairing) return std::nullopt;
  const Side side =
      tournament.entrants[bout.second.value()].name < tournament.entrants[bout.first].name ? 1 : 0;
  return std::array{played->half_points[side], played->half_points[other(side)]};
}

Pairings FormatInRounds::pairings(const Tournament& tournament,
                                  const std::vector<PairingScore>& so_far) const {
  std::vector<Pairing> all;
  for (int number = 0; const Round& round : course(tournament, so_far).rounds) {
    for (const Bout& bout : round) {
      if (!bout.second) continue;
      all.push_back({bout.pairing, {bout.first, *bout.second}, number, draw_of_round(tournament, number)});
      for (std::size_t earlier = 0; earlier < bout.play_offs; ++earlier) {
        const Pairing last = all.back();
        all.push_back({last.id + 1, last.entrants, last.round + 1, tournament.further_draws[earlier], true});
      }
    }
    ++number;
  }
  return [all = std::move(all), next = std::size_t{0}]() mutable {
    return next < all.size() ? std::optional(all[next++]) : std::nullopt;
  };
}

std::optional<Pairing> FormatInRounds::find_pairing(const Tournament& tournament, std::int64_t id) const {
  if (id < 0 || id / most_rounds >= pair_number(0, tournament.entrants.size())) return std::nullopt;
  const auto [earlier, later] = pair_numbered(id / most_rounds);
  return Pairing{id, {earlier, later}, static_cast<int>(id % most_rounds)};
}

bool FormatInRounds::add_round(Round round, const Tournament& tournament,
                               const std::vector<PairingScore>& so_far, Course& course) const {
  for (Bout& bout : round) {
    if (!bout.second) continue;
    bout.pairing = pairing_in_round(bout, course.rounds.size());
    bout.half_points = half_points_in(tournament, bout, bout.pairing, so_far);
    play_on(bout, tournament, so_far);
  }
  course.rounds.push_back(std::move(round));
  return std::ranges::all_of(course.rounds.back(), &Bout::is_over);
}

}  // namespace arena
