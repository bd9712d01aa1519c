#include "tournament/formats/rounds.hpp"

namespace arena {

Pairings FormatInRounds::pairings(const Tournament& tournament,
                                  const std::vector<PairingScore>& so_far) const {
  std::vector<Pairing> all;
  for (int number = 0; const Round& round : course(tournament, so_far).rounds) {
    for (const Bout& bout : round) {
      if (bout.second) all.push_back({bout.pairing, {bout.first, *bout.second}, number});
    }
    ++number;
  }
  return [all = std::move(all), next = std::size_t{0}]() mutable {
    return next < all.size() ? std::optional(all[next++]) : std::nullopt;
  };
}

std::optional<Pairing> FormatInRounds::find_pairing(const Tournament& tournament, std::int64_t id) const {
  const auto round = static_cast<int>(id % most_rounds);
  if (id < 0 || id / most_rounds >= pair_number(0, tournament.entrants.size()) || round >= tournament.rounds)
    return std::nullopt;
  return Pairing{id, pair_numbered(id / most_rounds), round};
}

std::vector<std::size_t> FormatInRounds::field_of(const Tournament& tournament) {
  std::vector<std::size_t> field;
  for (std::size_t id = 0; id < tournament.entrants.size(); ++id) {
    if (!tournament.entrants[id].withdrawn) field.push_back(id);
  }
  return field;
}

bool FormatInRounds::add_round(Round round, const Tournament& tournament,
                               const std::vector<PairingScore>& so_far, Course& course) {
  for (Bout& bout : round) {
    if (!bout.second) continue;
    bout.pairing = pair_number(bout.first, *bout.second) * most_rounds + std::ssize(course.rounds);
    const auto played = std::ranges::lower_bound(so_far, bout.pairing, {}, &PairingScore::id);
    if (played == so_far.end() || played->id != bout.pairing) continue;
    const Side side = tournament.entrants[*bout.second].name < tournament.entrants[bout.first].name ? 1 : 0;
    bout.half_points = {played->half_points[side], played->half_points[other(side)]};
  }
  course.rounds.push_back(std::move(round));
  return std::ranges::all_of(course.rounds.back(), &Bout::is_over);
}

}  // namespace arena
