#include <doctest/doctest.h>

#include <set>

#include "support/simulated_field.hpp"
#include "tournament/formats/rounds.hpp"

namespace arena::test {
namespace {

std::vector<int> pairings_of_each(const SimulatedLadder& field) {
  std::vector<int> counts(field.elos.size());
  std::set<Company> pairs;
  for (const PairingScore& score : field.scores) {
    const Company entrants = find_pairing(field.ladder, score.id).value().entrants;
    for (const std::size_t id : entrants) ++counts[id];
    pairs.insert(entrants);
  }
  CHECK(pairs.size() == field.scores.size());
  return counts;
}

// The same whenever the two meet, so that the order of play cannot matter.
std::int64_t by_numbers(std::size_t one, std::size_t another) {
  return Random(one * 1000 + another).between(0, 3) + (one < another ? 1 : 0);
}

std::vector<std::int64_t> ids_of(const std::vector<PairingScore>& scores) {
  std::vector<std::int64_t> ids(scores.size());
  std::ranges::transform(scores, ids.begin(), &PairingScore::id);
  return ids;
}

}  // namespace

TEST_CASE("a ladder gives each entrant its pairings and few more, and a small one is a round robin") {
  for (int size = 2; size <= 70; size += size < 30 ? 1 : 8) {
    INFO(size);
    SimulatedLadder field(static_cast<std::size_t>(size), 1);
    field.play();
    const auto [fewest, most] = std::ranges::minmax(pairings_of_each(field));
    CHECK(fewest == std::min(24, size - 1));
    CHECK(most <= 30);
  }
}

TEST_CASE("a small ladder makes up the pairings that an entrant missed while it was away") {
  SimulatedLadder field(8, 1);
  field.play();
  field.ladder.entrants[0].withdrawn = true;
  field.replace({1, 2});
  field.ladder.entrants[0].withdrawn = false;
  CHECK(field.replace({}).size() == 2);
}

TEST_CASE("a ladder of 300 finds the true order on a tenth of the games, mostly between neighbours") {
  SimulatedLadder field(300, 2);
  const std::vector<Pairing> played = field.play();
  CHECK(field.correlation() >= 0.97);
  CHECK(field.share_of_a_round_robin() <= 0.1);
  // Of all pairs, 36% are so near.
  const auto near = std::ranges::count_if(played, [&](const Pairing& pairing) {
    return std::abs(field.elos[pairing.entrants[0]] - field.elos[pairing.entrants[1]]) < 200;
  });
  CHECK(3 * near > 2 * std::ssize(played));
}

TEST_CASE("a ladder plays the same pairings when it is stopped anywhere, or split into shards") {
  Tournament ladder = field_in_rounds(41, ladder_format, usual_ladder_rounds, 2);
  std::vector<PairingScore> whole;
  while (!play_some(ladder, by_numbers, whole).empty()) {
  }
  std::vector<PairingScore> stopped;
  while (!play_some(ladder, by_numbers, stopped, 7).empty()) {
  }
  CHECK(ids_of(stopped) == ids_of(whole));

  std::vector<PairingScore> merged;
  for (int round = 0; round < ladder.rounds; ++round) {
    const std::vector<PairingScore> earlier = merged;
    for (ladder.shard = {1, 3}; ladder.shard.index <= 3; ++ladder.shard.index) {
      std::vector<PairingScore> own = earlier;
      while (!play_some(ladder, by_numbers, own, 5).empty()) {
      }
      std::ranges::set_difference(own, earlier, std::back_inserter(merged), {}, &PairingScore::id,
                                  &PairingScore::id);
    }
    std::ranges::sort(merged, {}, &PairingScore::id);
  }
  CHECK(ids_of(merged) == ids_of(whole));
}

TEST_CASE("on a ladder only new versions play, and night after night it stays as good and as small") {
  SimulatedLadder field(100, 3);
  field.play();
  CHECK(field.replace({}).empty());
  field.elos[7] = 1300;
  const std::vector<Pairing> played = field.replace({7});
  CHECK(played.size() == 24);
  CHECK(std::ranges::all_of(played,
                            [](const Pairing& one) { return std::ranges::count(one.entrants, 7) == 1; }));

  for (int night = 0; night < 30; ++night) {
    std::vector<std::size_t> changed(10);
    // The others never upload again.
    for (std::size_t& id : changed) field.elos[id = field.random() % 70] = field.random.between(0, 1000);
    CHECK(field.replace(changed).size() <= 24 * changed.size());
  }
  const auto [fewest, most] = std::ranges::minmax(pairings_of_each(field));
  CHECK(fewest >= 12);
  CHECK(most <= 40);
  CHECK(field.correlation() > 0.96);
}

TEST_CASE("a ladder that is played a round at a time gives a newcomer only its own games, and ends as well") {
  SimulatedLadder field(80, 4);
  for (std::size_t id = 60; id < 80; ++id) field.ladder.entrants[id].withdrawn = true;
  field.play();
  const auto play_one_round = [&] {
    field.ladder.lots = field.random();
    Tournament part = field.ladder;
    hold_back_advanced_climbers(part, field.scores);
    return play_some(part, by_elo(field.elos, 2, field.random), field.scores).size();
  };
  for (std::size_t id = 0; id < 60; ++id) field.ladder.entrants[id].climbs = false;
  for (std::size_t id = 60; id < 80; ++id) {
    field.ladder.entrants[id].withdrawn = false;
    CHECK(play_one_round() == 4);
  }
  for (int round = 1; round < field.ladder.rounds; ++round) play_one_round();
  CHECK(field.play().empty());
  CHECK(field.correlation() > 0.96);
}

TEST_CASE("uploading early or late brings no advantage on a ladder") {
  constexpr int terms = 10;
  double lead_of_early = 0;
  for (std::uint64_t seed = 1; seed <= terms; ++seed) {
    const auto [early, late] = gains_of_early_and_late(seed);
    lead_of_early += (early - late) / terms;
  }
  CHECK(std::abs(lead_of_early) < 1.5);
}

}  // namespace arena::test
