#include <arena/random.hpp>
#include <cmath>
#include <set>

#include "base/system/hashing.hpp"
#include "tournament/formats/rounds.hpp"
#include "tournament/ratings/ratings.hpp"

namespace arena {
namespace {

// In Elo. An opponent seems further off by a random part of the first, and by the second for each pairing
// that it has beyond the round's quota.
constexpr double scatter = 200, crowding = 50;
// Until it has a result, an entrant may be anywhere, so its first opponents are drawn from the whole field.
constexpr double first_scatter = 4000;

std::int64_t quota_after(int rounds, std::size_t field) {
  return std::min<std::int64_t>(std::int64_t{rounds} * ladder_pairings_in_a_round,
                                static_cast<std::int64_t>(field) - 1);
}

// The finished pairings of those who take part, by round.
std::vector<Round> played_rounds(const Tournament& tournament, const std::vector<PairingScore>& so_far) {
  std::vector<Round> rounds(static_cast<std::size_t>(tournament.rounds));
  for (const PairingScore& score : so_far) {
    const std::optional<Pairing> pairing = tournament.format->find_pairing(tournament, score.id);
    if (!pairing) continue;
    const std::size_t one = pairing->entrants[0];
    const std::size_t another = pairing->entrants[1];
    if (tournament.entrants[one].withdrawn || tournament.entrants[another].withdrawn) continue;
    const auto number = static_cast<std::size_t>(pairing->round);
    rounds.resize(std::max(rounds.size(), number + 1));
    Bout& bout = rounds[number].emplace_back(Bout{one, another, score.id});
    bout.half_points = half_points_in(tournament, bout, score.id, so_far);
  }
  return rounds;
}

std::vector<std::int64_t> pairings_by_entrant(const Tournament& tournament,
                                              const std::vector<Round>& rounds) {
  std::vector<std::int64_t> counts(tournament.entrants.size());
  for (const Round& round : rounds) {
    for (const Bout& bout : round) ++counts[bout.first], ++counts[bout.second.value()];
  }
  return counts;
}

void drop_bouts_of_climbers(const Tournament& tournament, Round& round) {
  std::erase_if(round, [&](const Bout& bout) {
    return tournament.entrants[bout.first].climbs || tournament.entrants[bout.second.value()].climbs;
  });
}

// Chooses the opponents of one round. A chair is an entrant's place in the lots, so that the order of a
// config changes nothing.
class Matchmaker {
 public:
  // `known` must not have the results of this round, so that the choice is the same when it is half played.
  Matchmaker(const Tournament& tournament, const std::vector<Round>& known, int round)
      : tournament_(tournament),
        seated_(drawn_by_lot(tournament)),
        round_(round),
        quota_(quota_after(round + 1, seated_.size())),
        met_(seated_.size()) {
    std::vector<std::uint32_t> chairs(tournament.entrants.size());
    for (std::uint32_t chair = 0; chair < seated_.size(); ++chair) chairs[seated_[chair]] = chair;
    const auto games = static_cast<double>(tournament.games_per_pairing());
    std::vector<Evidence> evidence;
    for (const Round& bouts : known) {
      for (const Bout& bout : bouts) {
        const auto [points, others] = bout.half_points.value();
        const Evidence& pair = evidence.emplace_back(
            Evidence{chairs[bout.first], chairs[bout.second.value()], static_cast<double>(points) / 2, games,
                     games - static_cast<double>(points + others) / 2});
        note_meeting(pair.first, pair.second);
      }
    }
    elos_ = rough_elos(seated_.size(), evidence);
  }

  Round pair() {
    std::vector<std::array<std::size_t, 2>> pairs;
    for (int turn = ladder_pairings_in_a_round; turn-- > 0;) {
      for (std::size_t chair = 0; chair < seated_.size(); ++chair) {
        while (is_short(chair, turn)) {
          pairs.push_back({chair, opponent_for(chair)});
          note_meeting(chair, pairs.back()[1]);
        }
      }
    }
    // With no pairing to spare, the round is over just when every climber has its quota.
    Round round;
    for (const auto& [one, another] : pairs) {
      met_[one].erase(another), met_[another].erase(one);
      if (!is_short(one) && !is_short(another)) continue;
      note_meeting(one, another);
      round.push_back({std::min(seated_[one], seated_[another]), std::max(seated_[one], seated_[another])});
    }
    return round;
  }

 private:
  void note_meeting(std::size_t one, std::size_t another) {
    met_[one].insert(another);
    met_[another].insert(one);
  }

  bool is_short(std::size_t chair, int by_more_than = 0) const {
    return tournament_.entrants[seated_[chair]].climbs && std::ssize(met_[chair]) + by_more_than < quota_;
  }

  std::size_t opponent_for(std::size_t chair) const {
    Random chance(Digest()
                      .add(tournament_.lots.value_or(tournament_.seed))
                      .add(chair)
                      .add(met_[chair].size())
                      .number());
    const std::int64_t full = quota_after(tournament_.rounds, seated_.size());
    std::pair<double, std::size_t> nearest{HUGE_VAL, 0};
    for (std::size_t other = 0; other < seated_.size(); ++other) {
      const std::int64_t quota = tournament_.entrants[seated_[other]].climbs ? quota_ : full;
      const auto excess = static_cast<double>(std::max<std::int64_t>(0, std::ssize(met_[other]) + 1 - quota));
      const double distance = std::abs(elos_[chair] - elos_[other]) + crowding * excess +
                              (round_ == 0 ? first_scatter : scatter) * chance.between(0, 999) / 1000;
      if (distance < nearest.first && other != chair && !met_[chair].contains(other))
        nearest = {distance, other};
    }
    return nearest.second;
  }

  const Tournament& tournament_;
  std::vector<std::size_t> seated_;
  int round_;
  std::int64_t quota_;
  std::vector<std::set<std::size_t>> met_;
  std::vector<double> elos_;
};

// In each round, those who climb get a few more pairings. All others only serve as their opponents.
class Ladder : public FormatInRounds {
 public:
  std::string name() const override { return "ladder"; }

  Course course(const Tournament& tournament, const std::vector<PairingScore>& so_far) const override {
    Course course{played_rounds(tournament, so_far)};
    const std::vector<std::int64_t> counts = pairings_by_entrant(tournament, course.rounds);
    const std::vector<std::size_t> field = field_of(tournament);
    std::int64_t fewest = INT64_MAX;
    for (const std::size_t id : field) {
      if (tournament.entrants[id].climbs) fewest = std::min(fewest, counts[id]);
    }
    if (fewest >= quota_after(tournament.rounds, field.size())) return course;

    const auto number = static_cast<std::size_t>(fewest / ladder_pairings_in_a_round);
    std::vector<Round> known = course.rounds;
    drop_bouts_of_climbers(tournament, known[number]);
    course.rounds.resize(number + 1);
    Round& round = course.rounds.back();
    for (Bout& bout : Matchmaker(tournament, known, static_cast<int>(number)).pair()) {
      bout.pairing = pairing_in_round(bout, number);
      if (!half_points_in(tournament, bout, bout.pairing, so_far)) round.push_back(bout);
    }
    std::ranges::sort(round, {}, &Bout::pairing);
    return course;
  }

 private:
  Draw draw_of_round(const Tournament& tournament, int round) const override {
    const std::vector<std::uint64_t>& draws = tournament.further_draws;
    return round > 0 && round <= std::ssize(draws) ? draws[static_cast<std::size_t>(round - 1)] : Draw();
  }
};

const Ladder the_ladder;

}  // namespace

const TournamentFormat* const ladder_format = &the_ladder;

int ladder_rounds(std::size_t entrants, int most) {
  return static_cast<int>((quota_after(most, entrants) - 1) / ladder_pairings_in_a_round + 1);
}

void hold_back_advanced_climbers(Tournament& ladder, const std::vector<PairingScore>& kept) {
  const std::vector<std::int64_t> counts = pairings_by_entrant(ladder, played_rounds(ladder, kept));
  const std::vector<std::size_t> field = field_of(ladder);
  std::int64_t earliest = INT64_MAX;
  for (const std::size_t id : field) {
    if (ladder.entrants[id].climbs) earliest = std::min(earliest, counts[id] / ladder_pairings_in_a_round);
  }
  for (const std::size_t id : field)
    ladder.entrants[id].climbs &= counts[id] / ladder_pairings_in_a_round == earliest;
}

void choose_climbers(Tournament& ladder, const std::vector<PairingScore>& kept) {
  std::vector<Round> rounds = played_rounds(ladder, kept);
  std::vector<std::size_t> field = field_of(ladder);
  const auto add_those_under = [&](std::int64_t fewest) {
    const std::vector<std::int64_t> counts = pairings_by_entrant(ladder, rounds);
    for (const std::size_t id : field) ladder.entrants[id].climbs |= counts[id] < fewest;
  };
  const std::int64_t quota = quota_after(ladder.rounds, field.size());
  add_those_under((quota + 1) / 2);
  if (quota + 1 < std::ssize(field)) return;
  // The climbers will meet everyone, but the others may have missed each other.
  std::erase_if(field, [&](std::size_t id) { return ladder.entrants[id].climbs; });
  for (Round& round : rounds) drop_bouts_of_climbers(ladder, round);
  add_those_under(std::ssize(field) - 1);
}

}  // namespace arena
