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
  for (const std::string format : {"swiss", "knockout", "ladder"}) {
    INFO(format);
    const json whole = run(config_in_rounds("format: " + format, 10), {"--jobs", "1", "--out", format});
    CHECK(whole["standings"][0]["name"] == "perfect");
    CHECK(whole["rounds"].size() == (format == "swiss" ? 6 : format == "ladder" ? 3 : 4));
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
    if (format == "ladder") {
      const test::Outcome resumed = shell("arena run tournament.yaml --out ladder --resume --format json");
      CHECK(resumed.err == Has{"55 pairings kept"});
      CHECK(resumed.json()["games"] == fresh["games"]);
      continue;
    }
    CHECK(run(read("tournament.yaml"), {"--out", format, "--resume"})["rounds"].size() ==
          fresh["rounds"].size());
    CHECK(run(read("tournament.yaml"), {"--out", format, "--resume"})["standings"] == fresh["standings"]);
  }
}

TEST_CASE_FIXTURE(Desk,
                  "a knockout is seeded by an earlier run, and bots that stay level part by their seeds") {
  run("{game: cakes, bots: [builtin:perfect, builtin:modest, {name: gone, path: 'builtin:random'}]}",
      {"--out", "league"});
  const json final =
      run("{game: cakes, format: knockout, seeding: league, bots: [{name: twin, path: 'builtin:perfect'}, "
          "builtin:modest, builtin:perfect]}");
  CHECK(final["rounds"][1][0]["names"] == json{"perfect", "twin"});
  CHECK(final["rounds"][1][0]["scores"] == json{440, 440});
  CHECK(final["rounds"][1][0]["play_offs"] == 10);
  CHECK(final["rounds"][1][0]["winner"] == "perfect");
  CHECK(test::standing_of(final, "twin")["seeding"] == 3);
  CHECK(test::standing_of(final, "twin")["rank"] == 2);
  CHECK(arena({"run", "tournament.yaml"}).out ==
        Has{"Final\n  perfect beat twin, 440 to 440, after 10 play-offs, as the better seed\n"});
}

TEST_CASE_FIXTURE(Desk,
                  "a level bout plays on from new openings, on one shard, and its games can be replayed") {
  // From the pile of 200 both lose what they begin, but only one plays the smaller piles well.
  const std::string best =
      "next((t for t in (1, 2, 3) if t != last and t < cakes and (cakes - t) % 4 == 1), 2 if last == 1 else "
      "1)";
  write("sound.py", test::python_bot("return 0 if cakes == 200 else " + best));
  write("weak.py", test::python_bot("return 0 if cakes == 200 else 2 if last == 1 else 1"));
  const json final =
      run("{game: cakes, seed: 1, format: knockout, rules: {cakes: 200}, bots: [weak.py, sound.py]}",
          {"--out", "final"});
  const json& bout = final["rounds"][0][0];
  CHECK(bout["winner"] == "sound");
  CHECK(bout["play_offs"].get<int>() >= 1);
  CHECK(final["games"] == 2 + 2 * bout["play_offs"].get<int>());
  const std::string setup = query("final/run.db", "SELECT setup FROM games WHERE id = 3");
  CHECK(json::parse(setup)[0] < 200);
  CHECK(shell("arena replay final 3").out == Has{json::parse(setup)[0].dump() + " cakes"});
  CHECK(shell(R"sh(for shard in 1 2; do arena run tournament.yaml --shard $shard/2 --out part-$shard >&2; done
                   arena merge part-? --out merged --format json)sh")
            .json()["rounds"] == final["rounds"]);
}

TEST_CASE_FIXTURE(Desk, "the cost of a run is told before it plays, if its clock invites thought") {
  const auto estimate = [&](const std::string& head) {
    write("class.yaml", config_in_rounds(head + "\nlimits: {game: 10s}", 99));
    return arena({"run", "class.yaml", "--estimate", "--format", "json"}).json();
  };
  // 20 games a pairing, of 10 s for each side.
  CHECK(estimate("format: ladder")["games"].get<int>() == doctest::Approx(1200 * 20).epsilon(0.05));
  CHECK(estimate("format: swiss") == json{{"games", 450 * 20}, {"core_seconds", 450 * 400}});
  CHECK(estimate("format: knockout\ntop: 16") == json{{"games", 15 * 20}, {"core_seconds", 15 * 400}});
  CHECK(shell("arena run class.yaml --jobs 2").err ==
        Has{"About 300 games to play, and any play-offs. If every bot uses all its time, that takes 1 h 40 "
            "min on one core, or "
            "50 min on 2."});
  CHECK(estimate("") == json{{"games", 4950 * 20}, {"core_seconds", 4950 * 400}});
  CHECK(arena({"run", "class.yaml", "--estimate"}).out == Has{"format: ladder"});
  CHECK(shell("ls runs | wc -l").out == "1\n");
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
        {"top: 2", "belongs with `format: knockout`"},
        {"format: swiss\nladder_rounds: 2", "belongs with `format: ladder`"},
        {"format: swis", "swiss"}}) {
    write("bad.yaml", config_in_rounds(head, 3));
    const test::Outcome outcome = arena({"run", "bad.yaml"});
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Has{cause});
  }
}
