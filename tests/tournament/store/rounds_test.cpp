#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Desk;
using test::Has;

namespace {

std::string config_in_rounds(const std::string& head, int randoms) {
  std::string config = "game: cakes\nseed: 7\nrules: {cakes: {from: 5, to: 14}}\n" + head + "\nbots:\n";
  for (int i = 0; i < randoms; ++i)
    config += "- {name: r" + std::to_string(i) + ", path: 'builtin:random'}\n";
  return config + "- builtin:perfect\n";
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "rounds are the same for any --jobs, after a resume, and in shards round by round" *
                            test::needs_program("sqlite3")) {
  for (const std::string format : {"swiss", "knockout"}) {
    INFO(format);
    const json whole = run(config_in_rounds("format: " + format, 10), {"--jobs", "1", "--out", format});
    CHECK(whole["standings"][0]["name"] == "perfect");
    CHECK(whole["rounds"].size() == (format == "swiss" ? 6 : 4));
    const auto check_same = [&](const json& other) {
      for (const char* key : {"standings", "rounds", "games"}) CHECK(other[key] == whole[key]);
    };
    check_same(run(read("tournament.yaml"), {"--jobs", "4"}));

    const json bout = whole["rounds"].back()[1 % whole["rounds"].back().size()];
    const json game = arena({"replay", format, bout["first_game"].dump(), "--format", "json"}).json();
    CHECK(std::ranges::is_permutation(game["names"], bout["names"]));

    // As a kill in the third round leaves it.
    shell("sqlite3 " + format +
          "/run.db 'DELETE FROM pairings WHERE id % 100 > 2 OR id = (SELECT max(id) FROM pairings WHERE id % "
          "100 = 2)'");
    CHECK(arena({"report", format}).status == 0);
    check_same(run(read("tournament.yaml"), {"--out", format, "--resume"}));

    check_same(shell(R"sh(rm -rf round-*; after=()
      for round in $(seq "$(arena run tournament.yaml --count-rounds)"); do
        for shard in 1 2 3; do arena run tournament.yaml --shard $shard/3 --out round-$round-$shard "${after[@]}" >&2; done
        arena merge round-$round-? --out round-$round --format json > last.json
        after=(--after round-$round)
      done; cat last.json)sh")
                   .json());
    CHECK(arena({"run", "tournament.yaml", "--seed", "8", "--shard", "1/3", "--out", "odd", "--after",
                 "round-1"})
              .err == Has{"cannot go on after round-1: seed is 7, not 8"});

    const json halfway = shell("arena merge round-1-? --out copy-" + format + " --format json").json();
    CHECK(std::ranges::count_if(halfway["standings"], [](const json& row) {
            return row.value("byes", 0) > 0;
          }) == (format == "swiss" ? 1 : 0));
    // One shard's folder may serve for the next round too.
    CHECK(shell("arena run tournament.yaml --shard 1/3 --out round-1-1 --resume --after round-1").err !=
          Has{" 0 to play"});

    const json fresh = run(config_in_rounds("format: " + format, 11));
    CHECK(run(read("tournament.yaml"), {"--out", format, "--resume"})["rounds"].size() ==
          fresh["rounds"].size());
    CHECK(run(read("tournament.yaml"), {"--out", format, "--resume"})["standings"] == fresh["standings"]);
  }
}

TEST_CASE_FIXTURE(Desk, "a knockout is seeded by an earlier run, and identical bots part by their seeds") {
  run("{game: cakes, bots: [builtin:perfect, builtin:modest, {name: gone, path: 'builtin:random'}]}",
      {"--out", "league"});
  const json final =
      run("{game: cakes, format: knockout, seeding: league, bots: [{name: twin, path: 'builtin:perfect'}, "
          "builtin:modest, builtin:perfect]}");
  CHECK(final["rounds"][1][0]["names"] == json{"perfect", "twin"});
  CHECK(final["rounds"][1][0]["scores"] == json{40, 40});
  CHECK(final["rounds"][1][0]["winner"] == "perfect");
  CHECK(test::standing_of(final, "twin")["seeding"] == 3);
  CHECK(test::standing_of(final, "twin")["rank"] == 2);
  CHECK(arena({"run", "tournament.yaml"}).out ==
        Has{"Final\n  perfect beat twin, 40 to 40, as the better seed\n"});
}

TEST_CASE_FIXTURE(Desk, "fixed plans play in rounds too, and a bye is half the points") {
  const json results =
      run("{game: castles, format: swiss, swiss_rounds: 3, rules: {values: [1, 2], soldiers: 2}, repeat: 2,"
          "bots: [{name: a, allocations: [0, 2]}, {name: b, allocations: [1, 1]}, {name: c, allocations: [2, "
          "0]}]}",
          {"--out", "plans"});
  CHECK(results["games"] == 6);
  CHECK(test::standing_of(results, "a")["score"] == 5);
  CHECK(test::standing_of(results, "a")["record"] == "4-0-0");
  CHECK(test::standing_of(results, "a")["tie_break"] == 9);
  CHECK(arena({"games", "plans", "--bot", "c", "--lost", "--format", "json"}).json()["games"].size() == 4);
}

TEST_CASE_FIXTURE(Desk, "a key of another format is refused") {
  for (const auto& [head, cause] :
       {std::pair("swiss_rounds: 3", "belongs with `format: swiss`"),
        {"format: swiss\ngauntlet: [perfect]", "belongs with `format: round_robin`"},
        {"format: knockout\nseeding: .", "is not the folder of a run or a league"},
        {"format: swis", "swiss"}}) {
    write("bad.yaml", config_in_rounds(head, 3));
    const test::Outcome outcome = arena({"run", "bad.yaml"});
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Has{cause});
  }
}
