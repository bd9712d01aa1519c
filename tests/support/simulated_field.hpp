// Tournaments in rounds whose results are made up, for tests and benchmarks of the formats.
#pragma once

#include <arena/random.hpp>
#include <cmath>
#include <numeric>

#include "games/castles/game.hpp"
#include "tournament/ratings/ratings.hpp"
#include "tournament/schedule.hpp"

namespace arena::test {

// The half points of the first of two entrants.
using Strength = std::function<std::int64_t(std::size_t, std::size_t)>;

inline Tournament field_in_rounds(std::size_t size, const TournamentFormat* format, int rounds,
                                  int games = 1) {
  Tournament tournament{.rules = castles::rules_for({{1, 2}, 3, 1}),
                        .seed = size,
                        .repeat = games,
                        .format = format,
                        .rounds = rounds};
  for (std::size_t id = 0; id < size; ++id)
    tournament.entrants.push_back({.name = std::to_string(id), .seeding = static_cast<std::int64_t>(id) + 1});
  return tournament;
}

// Plays up to `most` of what the Schedule has next, and gives those pairings.
inline std::vector<Pairing> play_some(const Tournament& tournament, const Strength& strength,
                                      std::vector<PairingScore>& scores, std::size_t most = SIZE_MAX) {
  std::vector<Pairing> played;
  Schedule schedule(tournament, scores);
  for (std::optional<Pairing> pairing; played.size() < most && (pairing = schedule.next());) {
    const std::int64_t first = strength(pairing->entrants[0], pairing->entrants[1]);
    scores.push_back({pairing->id, {first, 2 * tournament.games_per_pairing() - first}});
    played.push_back(*pairing);
  }
  std::ranges::sort(scores, {}, &PairingScore::id);
  return played;
}

// With no ties.
inline Strength by_elo(const std::vector<double>& elos, int games, Random& random) {
  return [&elos, games, &random](std::size_t one, std::size_t another) {
    const double chance = 1e6 / (1 + std::pow(10, (elos[another] - elos[one]) / 400));
    std::int64_t half_points = 0;
    for (int game = 0; game < games; ++game) half_points += random.between(1, 1'000'000) <= chance ? 2 : 0;
    return half_points;
  };
}

// From 0 for the best.
template <class Key>
std::vector<double> places_by(std::size_t size, Key key) {
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), key);
  std::vector<double> places(size);
  for (std::size_t place = 0; place < size; ++place) places[order[place]] = static_cast<double>(place);
  return places;
}

// Spearman's.
inline double rank_correlation(const std::vector<double>& places, const std::vector<double>& others) {
  const auto size = static_cast<double>(places.size());
  double squares = 0;
  for (std::size_t id = 0; id < places.size(); ++id) squares += std::pow(places[id] - others[id], 2);
  return 1 - 6 * squares / (size * (size * size - 1));
}

// A ladder with two games a pairing, whose entrants are spread evenly over 1,000 Elo.
struct SimulatedLadder {
  SimulatedLadder(std::size_t size, std::uint64_t seed)
      : ladder(field_in_rounds(size, ladder_format, ladder_rounds(size, usual_ladder_rounds), 2)),
        random(seed) {
    ladder.seed = seed;
    for (std::size_t id = 0; id < size; ++id) elos.push_back(random.between(0, 1000));
  }

  std::vector<Pairing> play() {
    std::vector<Pairing> all;
    for (std::vector<Pairing> round; !(round = play_some(ladder, by_elo(elos, 2, random), scores)).empty();)
      all.insert(all.end(), round.begin(), round.end());
    return all;
  }

  // As the next edition of a league would.
  std::vector<Pairing> replace(const std::vector<std::size_t>& ids) {
    std::erase_if(scores, [&](const PairingScore& score) {
      const Pairing pairing = find_pairing(ladder, score.id).value();
      return std::ranges::find_first_of(pairing.entrants, ids) != pairing.entrants.end();
    });
    for (Entrant& entrant : ladder.entrants) entrant.climbs = false;
    ladder.lots = random();
    choose_climbers(ladder, scores);
    return play();
  }

  // Of its ratings with the true order.
  double correlation() const { return rank_correlation(true_places(), rated_places()); }

  std::vector<double> true_places() const {
    return places_by(elos.size(), [&](std::size_t id) { return elos[id]; });
  }

  std::vector<double> rated_places() const {
    std::vector<Evidence> evidence;
    for (const PairingScore& score : scores) {
      const Company two = find_pairing(ladder, score.id).value().entrants;
      evidence.push_back({static_cast<std::uint32_t>(two[0]), static_cast<std::uint32_t>(two[1]),
                          static_cast<double>(score.half_points[0]) / 2, 2});
    }
    const std::vector<Rating> ratings = rate(elos.size(), evidence);
    return places_by(elos.size(), [&](std::size_t id) { return ratings[id].elo; });
  }

  double share_of_a_round_robin() const {
    return static_cast<double>(scores.size()) / static_cast<double>(pair_number(0, elos.size()));
  }

  Tournament ladder;
  Random random;
  std::vector<double> elos;
  std::vector<PairingScore> scores;
};

// A term on a site with 100 students. A quarter upload their final bot on the first day, and a quarter upload
// for the first time on the last. The rest improve by 400 Elo meanwhile, so the early ones meet a weaker
// field. Gives how many places higher than they deserve the early ones end, and the late ones, on average.
inline std::array<double, 2> gains_of_early_and_late(std::uint64_t seed) {
  constexpr std::size_t size = 100;
  constexpr int days = 4;
  SimulatedLadder field(size, seed);
  for (std::size_t id = 0; id < size; ++id) {
    field.ladder.entrants[id].withdrawn = id % 4 == 1;
    if (id % 4 > 1) field.elos[id] -= 100 * days;
  }
  field.play();
  for (int day = 1; day <= days; ++day) {
    for (std::size_t first = 0; first < size; first += 20) {
      std::vector<std::size_t> uploads;
      for (std::size_t id = first; id < first + 20; ++id) {
        if (id % 4 > 1) field.elos[uploads.emplace_back(id)] += 100;
        if (day == days) field.ladder.entrants[id].withdrawn = false;
      }
      field.replace(uploads);
    }
  }
  const std::vector<double> deserved = field.true_places();
  const std::vector<double> rated = field.rated_places();
  std::array<double, 2> gains{};
  for (std::size_t id = 0; id < size; ++id) {
    if (id % 4 < 2) gains.at(id % 4) += 4 * (deserved[id] - rated[id]) / size;
  }
  return gains;
}

}  // namespace arena::test
