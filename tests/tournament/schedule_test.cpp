#include "tournament/schedule.hpp"
#include "tournament/pairing.hpp"

#include <doctest/doctest.h>

#include <arena/random.hpp>
#include <set>

#include "games/castles/game.hpp"
#include "tournament/plans.hpp"

using namespace arena;

namespace {

Tournament mixed_field(std::size_t size, bool gauntlet) {
  Random random(size);
  Tournament tournament{.rules = castles::rules_for({{1, 2, 4}, 9, 1}),
                        .repeat = 2,
                        .format = gauntlet ? gauntlet_format : round_robin_format};
  for (std::size_t id = 0; id < size; ++id) {
    Entrant entrant{.name = std::to_string(random()), .challenger = gauntlet && id % 4 == 1};
    const int first = random.between(0, 9);
    const int second = random.between(0, 9 - first);
    if (random.between(0, 1) == 0) entrant.entry = std::make_shared<BotEntry>();
    if (entrant.is_plan()) entrant.plan = {first, second, 9 - first - second};
    tournament.entrants.push_back(entrant);
  }
  return tournament;
}

// The ids of the pairings with a bot, and the tallies of those without.
std::pair<std::multiset<std::int64_t>, std::vector<Tally>> pair_by_pair(const Tournament& tournament) {
  std::multiset<std::int64_t> expected;
  std::vector<Tally> expected_of_war(41);
  for (std::int64_t id = 0; id < 41 * 40 / 2; ++id) {
    const auto pairing = find_pairing(tournament, id);
    if (!pairing) continue;
    const Entrant& one = tournament.entrants[pairing->entrants[0]];
    const Entrant& another = tournament.entrants[pairing->entrants[1]];
    if (!one.is_plan() || !another.is_plan()) expected.insert(id);
    for (Side turn = 0; turn < 4 && !expected.contains(id); ++turn) {
      expected_of_war[pairing->entrants[turn % 2]].count(
          tournament.rules->plan_rules()->fight(one.plan, another.plan), turn % 2);
    }
  }
  return {expected, expected_of_war};
}

}  // namespace

TEST_CASE("the shards share out every pairing once, and evenly") {
  for (const bool gauntlet : {false, true}) {
    for (const int shards : {1, 3, 7}) {
      Tournament tournament = mixed_field(41, gauntlet);
      std::multiset<std::int64_t> scheduled;
      std::set<std::int64_t> sizes;
      std::vector<Tally> of_war(41);
      for (int index = 1; index <= shards; ++index) {
        tournament.shard = {index, shards};
        Schedule schedule(tournament);
        sizes.insert(schedule.count_remaining());
        while (const auto pairing = schedule.next()) {
          scheduled.insert(pairing->id);
          CHECK(find_pairing(tournament, pairing->id).value().entrants == pairing->entrants);
        }
        const std::vector<Tally> share = war_of_plans(tournament, 1);
        for (std::size_t id = 0; id < 41; ++id) of_war[id] += share[id];
      }
      const auto [expected, expected_of_war] = pair_by_pair(tournament);
      CHECK(scheduled == expected);
      CHECK(of_war == expected_of_war);
      CHECK(*sizes.rbegin() - *sizes.begin() <= 1);
    }
  }
}

TEST_CASE("a seat's seed comes from the run's seed, the names and the game, and never changes") {
  Tournament tournament{.seed = 7, .entrants = {{.name = "grace"}, {.name = "ada"}}};
  const Pairing pairing = find_pairing(tournament, 0).value();
  CHECK(names_of(tournament, pairing) == Names{"ada", "grace"});
  CHECK(seat_seed(tournament, pairing, 0, 0) == 0x36901D2BAA2BCCEFU);  // SHA-256, worked out separately
  const std::set seeds{seat_seed(tournament, pairing, 0, 0), seat_seed(tournament, pairing, 1, 0),
                       seat_seed(tournament, pairing, 0, 1)};
  CHECK(seeds.size() == 3);
}
