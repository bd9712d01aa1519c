#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Desk;
using test::Has;

TEST_CASE_FIXTURE(Desk, "the perfect bot wins every game in which it chooses, for piles 1 to 200" *
                            test::needs_program("sqlite3")) {
  run("game: cakes\nrules: {cakes: {from: 1, to: 200}}\ngauntlet: [me]\n"
      "bots: [{name: me, path: 'builtin:perfect'}, 'builtin:perfect', 'builtin:random', 'builtin:modest']",
      {"--out", "run"});
  const test::Outcome wins = shell(R"sh(sqlite3 run/run.db "
      SELECT count(*), sum(result = iif(first = 0, 'first', 'second')) FROM games JOIN pairings ON pairings.id = pairing
      WHERE json_extract(setup, '\$[1]') = iif(first = 0, 0, 1)")sh");
  CHECK(wins.out == "600|600\n");
}

TEST_CASE_FIXTURE(Desk, "the optimal bot spends 78 and 148 against boss 104/8/1") {
  write("boss.txt", "Hit Points: 104\nDamage: 8\nArmor: 1\n");
  for (const auto& [goal, price] :
       {std::pair("cheapest_win", "for 78 gold"), {"costliest_loss", "for 148 gold"}}) {
    run(std::string("game: rpg\nrules: {boss_file: boss.txt, goal: ") + goal +
            "}\nbots: ['builtin:optimal', 'builtin:random']",
        {"--out", goal});
    CHECK(arena({"replay", goal, "1", "--format", "json"}).json()["steps"][0]["text"].get<std::string>() ==
          Has{price});
  }
}

TEST_CASE_FIXTURE(Desk, "the bundled bots are legal under any castles and in any shop") {
  const std::string castles =
      "\nbots: ['builtin:uniform', 'builtin:random', 'builtin:proportional', 'builtin:majority', "
      "'builtin:adaptive', 'builtin:copycat', 'builtin:historian', 'builtin:switcher']";
  const std::string shoppers = "\nbots: ['builtin:optimal', 'builtin:greedy', 'builtin:random']";
  for (const std::string& config : {
           "game: castles\nrules: {values: [4], soldiers: 1, rounds: 3}" + castles,
           "game: castles\nrules: {values: [0, 0, 0], soldiers: 2, rounds: 3}" + castles,
           "game: castles\nrules: {values: [0, 1000000, 3], soldiers: 1000000000, rounds: 3}" + castles,
           "game: castles\nrules: {castles: 1000, soldiers: 7, rounds: 3}" + castles,
           "game: castles\nrules: {castles: 1000, soldiers: 1000000000, rounds: 5}" + castles,
           "game: rpg\nrules: {shop: [{name: Twig, slot: weapon, cost: 0}], goal: costliest_loss}" + shoppers,
           "game: rpg\nrules: {shop: [{name: é, slot: ring, cost: 9, armor: 50}, {name: B, slot: weapon, "
           "cost: 1, damage: 70}]}" +
               shoppers,
       }) {
    CHECK(run(config)["fault_examples"] == json::array());
  }
}

TEST_CASE_FIXTURE(Desk, "the example configs run without a fault") {
  for (const std::string game : {"cakes", "castles", "rpg"}) {
    const json results =
        arena({"run", (test::source_folder() / "configs" / (game + ".yaml")).string(), "--format", "json"})
            .json();
    CHECK(results["game"] == game);
    CHECK(results["fault_examples"] == json::array());
  }
}
