#include <arena/random.hpp>

#include "games/rpg/encounters.hpp"
#include "support/folders.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

using namespace arena;
using test::Has;

TEST_CASE("rpg: a boss file may list the game's shop, and is told what to keep if it holds anything else") {
  test::Golden golden("boss-files");
  const test::Scratch scratch;
  const std::vector<rpg::Item> shop{{"Stick", rpg::Slot::weapon, 8, 4, 0},
                                    {"Coat", rpg::Slot::armor, 13, 0, 1},
                                    {"Damage +1", rpg::Slot::ring, 25, 1, 0}};
  const std::string tables =
      "Weapons:  Cost  Damage  Armor\nStick  8  4  0\n\nArmor:\tCost\tDamage\tArmor\nCoat\t13\t0\t1\n\n"
      "Rings:  Cost  Damage  Armor\nDamage +1  25  1  0\n";
  const std::string lines = "Hit Points: 90\nDamage: 7\nArmor: 2\n";
  for (const std::string& content : {tables + lines, lines + tables}) {
    const rpg::Fighter boss = rpg::read_boss_file(scratch.write("boss.txt", content), shop);
    CHECK(std::array{boss.hit_points, boss.damage, boss.armor} == std::array{90, 7, 2});
  }
  const auto refusal_of = [&](const std::string& content) {
    return test::refusal([&] { rpg::read_boss_file(scratch.write("boss.txt", content)); });
  };
  GOLDEN(golden, refusal_of(tables + lines));
  GOLDEN(golden, refusal_of("Boss:\n" + lines));
  GOLDEN(golden, refusal_of(lines + "Hit Points: 100"));
}

TEST_CASE("rpg: whether a goal can be met agrees with trying every loadout") {
  Random random(2);
  const auto any_item = [&](const char* name, rpg::Slot slot) {
    return rpg::Item{name, slot, 1, random.between(0, 6), random.between(0, 6)};
  };
  for (int round = 0; round < 500; ++round) {
    rpg::Encounter encounter{static_cast<rpg::Goal>(round % 2),
                             20,
                             {random.between(1, 60), random.between(0, 14), random.between(0, 8)},
                             {any_item("a", rpg::Slot::weapon), any_item("b", rpg::Slot::weapon),
                              any_item("c", rpg::Slot::weapon), any_item("x", rpg::Slot::armor)}};
    bool met = false;
    for (const char* weapon : {"a", "b", "c"})
      met = met || rpg::meets_goal(encounter, {weapon}) || rpg::meets_goal(encounter, {weapon, "x"});
    CHECK(rpg::Outfits(encounter.shop).can_meet(encounter.goal, 20, encounter.boss) == met);
    CHECK(rpg::best_loadout(encounter).has_value() == met);
  }
}
