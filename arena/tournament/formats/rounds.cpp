#include "tournament/formats/rounds.hpp"

#include "base/system/hashing.hpp"

namespace arena {
namespace {

// A level bout of a knockout goes on for as long as there are draws for it. Plans, and bots that cannot play,
// would only stay level.
bool needs_play_off(const Tournament& tournament, const Bout& bout) {
  const auto can_vary = [&](std::size_t id) {
    return !tournament.entrants[id].is_plan() && tournament.entrants[id].standing_fault() == nullptr;
  };
  return tournament.format == knockout_format && bout.is_level() &&
         bout.play_offs < tournament.further_draws.size() && (can_vary(bout.first) || can_vary(*bout.second));
}

void add_scores(Bout& bout, const Tournament& tournament, const std::vector<PairingScore>& so_far) {
  bout.half_points = half_points_in(tournament, bout, bout.pairing, so_far);
  while (needs_play_off(tournament, bout)) {
    const auto more =
        half_points_in(tournament, bout, bout.pairing + static_cast<std::int64_t>(++bout.play_offs), so_far);
    if (!more) return bout.half_points.reset();
    for (const Side side : {0U, 1U}) bout.half_points.value()[side] += (*more)[side];
  }
}

}  // namespace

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
  const std::vector<std::uint64_t>& draws = tournament.further_draws;
  std::vector<Pairing> all;
  for (int number = 0; const Round& round : course(tournament, so_far).rounds) {
    const bool has_own_draw = tournament.format == ladder_format && number > 0 && number <= std::ssize(draws);
    const Draw draw = has_own_draw ? Draw(draws[static_cast<std::size_t>(number - 1)]) : Draw();
    for (const Bout& bout : round) {
      if (!bout.second) continue;
      all.push_back({bout.pairing, {bout.first, *bout.second}, number, draw});
      for (std::size_t earlier = 0; earlier < bout.play_offs; ++earlier) {
        const Pairing last = all.back();
        all.push_back({last.id + 1, last.entrants, last.round + 1, draws[earlier], true});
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
  return Pairing{id, pair_numbered(id / most_rounds), static_cast<int>(id % most_rounds)};
}

bool FormatInRounds::add_round(Round round, const Tournament& tournament,
                               const std::vector<PairingScore>& so_far, Course& course) {
  for (Bout& bout : round) {
    if (!bout.second) continue;
    bout.pairing = pairing_in_round(bout, course.rounds.size());
    add_scores(bout, tournament, so_far);
  }
  course.rounds.push_back(std::move(round));
  return std::ranges::all_of(course.rounds.back(), &Bout::is_over);
}

}  // namespace arena
