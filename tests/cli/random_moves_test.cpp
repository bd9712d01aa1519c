#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/golden.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(Desk, "random moves vary a game of turns, from both seats and alike in every pairing") {
  for (const std::string game : {"connect, rules: {columns: 5, rows: 4}", "cakes, rules: {cakes: 30}"}) {
    const std::string config =
        "{game: " + game +
        ", seed: 1, repeat: 10, random_moves: 4, bots: [{path: 'builtin:random', "
        "name: a}, {path: 'builtin:random', name: b}, {path: 'builtin:random', name: c}]}";
    shell("rm -rf one two");
    CHECK(run(config, {"--out", "one", "--jobs", "1"})["standings"] ==
          run(config, {"--out", "two", "--jobs", "2"})["standings"]);
    CHECK(query("one/run.db",
                "SELECT count(DISTINCT setup) FROM games GROUP BY (id - 1) % 20 HAVING count(DISTINCT setup) "
                "> 1") == "");
    CHECK(std::stoi(query("one/run.db", "SELECT count(DISTINCT setup) FROM games")) >= 10);

    const auto setup = [&](const char* id) {
      return arena({"replay", "one", id, "--format", "json"}).json()["setup"];
    };
    const std::size_t seat = game.starts_with("cakes") ? 1 : 0;
    nlohmann::json mirrored = setup("4");
    mirrored[seat] = 1 - mirrored[seat].get<int>();
    CHECK(setup("3") == mirrored);
    CHECK(setup("3").dump() + '\n' == query("one/run.db", "SELECT setup FROM games WHERE id = 3"));

    const nlohmann::json stored = arena({"replay", "one", "3", "--format", "json"}).json();
    CHECK(arena({"replay", "--bot", "builtin:random", "--case", stored["cases"][0], "--format", "json"})
              .json()["moves"] == stored["moves"]);
    write("tournament.yaml", text::replaced(config, "random_moves: 4", "random_moves: 2"));
    CHECK(arena({"run", "tournament.yaml", "--out", "one", "--resume"}).status == 2);
  }
}

TEST_CASE_FIXTURE(Desk, "random moves that come again are no new evidence") {
  shell(
      "arena match builtin:modest builtin:modest --game cakes --rules 'cakes: 20' --random-moves 1 --repeat "
      "100 --out run");
  CHECK(query("run/run.db", "SELECT evidence FROM pairings") == "6\n");
}

TEST_CASE_FIXTURE(Desk, "random moves never end a game") {
  for (const std::string game :
       {"cakes --rules 'cakes: {from: 1, to: 6}'", "connect --rules '{columns: 3, rows: 3, in_a_row: 3}'"}) {
    shell(
        "rm -rf run; arena match builtin:random builtin:perfect --random-moves 1000 --repeat 20 --out run "
        "--game " +
        game);
    CHECK(query("run/run.db", "SELECT count(*) FROM games WHERE moves = '[]'") == "0\n");
  }
}

TEST_CASE_FIXTURE(Desk, "random moves are for games of turns, and for tests that play whole games") {
  Golden golden("refusals");
  CHECK(golden.add(arena({"match", "builtin:uniform", "builtin:adaptive", "--random-moves", "2"})).status ==
        2);
  write("rubric.yaml", "{game: cakes, tests: [{name: T, check: legal, random_moves: 2, points: 1}]}");
  CHECK(golden.add(arena({"check", "builtin:perfect", "--rubric", "rubric.yaml"})).status == 2);
  golden.add(arena(
      {"play", "cakes", "builtin:perfect", "--rules", "cakes: 20", "--random-moves", "2", "--seed", "1"},
      "quit\n"));
}

}  // namespace arena::test
