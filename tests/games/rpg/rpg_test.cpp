#include "base/text/unicode.hpp"
#include "games/answers.hpp"
#include "games/rpg/encounters.hpp"
#include "games/rpg/game.hpp"
#include "referee/table.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/scripted_seat.hpp"

using namespace arena;
using rpg::Goal;
using test::Has;

namespace {
rpg::Encounter against(rpg::Fighter boss, Goal goal) { return {goal, 100, boss, rpg::default_shop()}; }

std::string best_price(const rpg::Encounter& encounter) {
  const auto best = rpg::best_loadout(encounter);
  return best ? std::to_string(rpg::cost(encounter, *best)) : "";
}

GameRecord play_rpg(Goal goal, const rpg::Loadout& one, const rpg::Loadout& another) {
  test::ScriptedSeat first({{{}, one}});
  test::ScriptedSeat second({{{}, another}});
  return play_game(rpg::game(), rpg::setup_of(against({104, 8, 1}, goal)), {{&first, &second}});
}
}  // namespace

TEST_CASE("rpg: the player strikes first, and a blow removes at least 1") {
  CHECK(rpg::player_wins({8, 5, 5}, {12, 7, 2}));
  CHECK_FALSE(rpg::player_wins({6, 5, 5}, {12, 7, 2}));
  CHECK(rpg::player_wins({10, 0, 99}, {10, 0, 99}));
  CHECK_FALSE(rpg::player_wins({10, 0, 99}, {11, 0, 99}));
}

TEST_CASE("rpg: boss 104/8/1 costs 78 to beat and 148 to lose to") {
  CHECK(best_price(against({104, 8, 1}, Goal::cheapest_win)) == "78");
  CHECK(best_price(against({104, 8, 1}, Goal::costliest_loss)) == "148");
}

TEST_CASE("rpg: the solver agrees with the independent answers" * test::needs_shared_data()) {
  const auto rows = test::answer_rows("rpg.csv");
  REQUIRE(rows.size() == 6);
  for (const auto& row : rows) {
    const rpg::Fighter boss{std::stoi(row[0]), std::stoi(row[1]), std::stoi(row[2])};
    CHECK(best_price(against(boss, Goal::cheapest_win)) == row[3]);
    CHECK(best_price(against(boss, Goal::costliest_loss)) == row[4]);
  }
}

TEST_CASE("rpg: the default shop allows 660 loadouts") {
  const rpg::Encounter encounter = against({1, 1, 1}, Goal::cheapest_win);
  int legal = 0;
  for (unsigned chosen = 0; chosen < 1U << 16; ++chosen) {
    rpg::Loadout loadout;
    for (unsigned item = 0; item < 16; ++item) {
      if ((chosen >> item & 1) != 0) loadout.push_back(encounter.shop[item].name);
    }
    legal += rpg::is_legal(encounter, loadout) ? 1 : 0;
  }
  CHECK(legal == 660);
}

TEST_CASE("rpg: meeting the goal beats missing it, then the price decides, and all else ties") {
  const rpg::Loadout cheap_win{"Longsword", "Leather", "Damage +1"};
  const rpg::Loadout dear_win{"Greataxe", "Platemail"};
  CHECK(play_rpg(Goal::cheapest_win, {"Dagger"}, dear_win).result() == Result::second_wins);
  CHECK(play_rpg(Goal::cheapest_win, cheap_win, dear_win).result() == Result::first_wins);
  CHECK(play_rpg(Goal::cheapest_win, cheap_win, cheap_win).result() == Result::tie);
  CHECK(play_rpg(Goal::cheapest_win, {"Dagger"}, {"Shortsword"}).result() == Result::tie);
  CHECK(play_rpg(Goal::costliest_loss, {"Dagger"}, {"Shortsword"}).result() == Result::second_wins);
  CHECK(play_rpg(Goal::costliest_loss, {"Dagger"}, dear_win).result() == Result::first_wins);
}

TEST_CASE("rpg: an illegal loadout says what is wrong with it") {
  test::Golden golden("loadouts");
  const auto cause = [](const rpg::Loadout& loadout) {
    return play_rpg(Goal::cheapest_win, loadout, {"Dagger"}).faults[0].value().cause;
  };
  CHECK(cause({}) == Has{"0 weapons"});
  GOLDEN(golden, cause({"Daggre"}));
  CHECK(cause({"Dagger", "Damage +1", "Damage +1"}) == Has{"twice"});
  CHECK(cause({"Dagger", "Damage +1", "Damage +2", "Defense +1"}) == Has{"3 rings"});
}

TEST_CASE("rpg: an impossible goal is refused, and generated bosses always have a solution") {
  CHECK(test::refusal([] {
          test::rules_from(rpg::game(), "boss: {hit_points: 500, damage: 20, armor: 10}");
        }) == Has{"rules.yaml:1:7: the goal cheapest_win is impossible"});
  for (const std::string goal : {"cheapest_win", "costliest_loss"}) {
    for (const std::string more :
         {"", "hit_points: 1", "hit_points: 100000000", "shop: [{name: Twig, slot: weapon, cost: 0}]"}) {
      const auto rules = test::rules_from(
          rpg::game(), std::string("random_bosses: 30\ngoal: ").append(goal).append("\n").append(more));
      REQUIRE(rules->setup_count() == 30);
      for (std::size_t i = 0; i < 30; ++i)
        CHECK(rpg::best_loadout(rpg::with_its_shop(*decode<rpg::Encounter>(rules->setup(i)))));
    }
  }
}

TEST_CASE("rpg: an exam has the edges of the rules, whatever its seed") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    std::array<int, 5> seen{};
    for (const rpg::Encounter& encounter : rpg::exam_encounters(against({}, Goal::cheapest_win), 50, seed)) {
      const rpg::Loadout best = rpg::best_loadout(encounter).value();
      const rpg::Fighter player = rpg::equip(encounter, best);
      seen[0] += static_cast<int>(rpg::blows_to_defeat(player, encounter.boss) ==
                                  rpg::blows_to_defeat(encounter.boss, player));
      seen[1] += static_cast<int>(player.damage <= encounter.boss.armor);
      seen[2] += static_cast<int>(encounter.boss.hit_points != 100);
      seen[3] += static_cast<int>(best.size() == 1);
      seen[4] += static_cast<int>(encounter.shop.size() != 16);
    }
    for (const int count : seen) CHECK(count >= 4);
  }
}

TEST_CASE("rpg: a boss file may have any case, spacing, order, line ends and encoding") {
  test::Golden golden("boss-files");
  const test::Scratch scratch;
  for (const std::string& content :
       {std::string("Hit Points: 104\nDamage: 8\nArmor: 1\n"),
        std::string("\r\nARMOR :1\r  hit   points\t: 104 \rdamage=8"),
        text::encode("Damage: 8\r\nHitPoints: 104\r\nArmour: 1", {"UTF-16LE", true})}) {
    const rpg::Fighter boss = rpg::read_boss_file(scratch.write("boss.txt", content));
    CHECK(std::array{boss.hit_points, boss.damage, boss.armor} == std::array{104, 8, 1});
  }
  const auto refusal_of = [&](const std::string& content) {
    return test::refusal([&] { rpg::read_boss_file(scratch.write("boss.txt", content)); });
  };
  GOLDEN(golden, refusal_of("Hit Points: 9\nDamage: 8"));
  GOLDEN(golden, refusal_of("Hit Points: 9\nDamage: 8\nDamage: 9"));
  GOLDEN(golden, refusal_of("Hit Points: 9\nDamge: 8"));
  GOLDEN(golden, refusal_of("Hit Points: 1,5"));
}
