#include "released/frozen.hpp"

namespace arena::test {
namespace {

const std::vector<std::string> released_games{"cakes", "castles", "rpg"};

struct Released : Frozen {
  Released() : Frozen("1.0.0") {}
};

}  // namespace

TEST_CASE_FIXTURE(Released, "released libraries play the same games" *
                                test::needs(runs_released_libraries(), "not on x86-64")) {
  for (const std::string& game : released_games)
    check_prints({"match", game + ".so", "builtin:random", "--seed", "1"}, game + "-match");
}

TEST_CASE_FIXTURE(Released, "bots built with the released headers play the same games") {
  for (const std::string& game : released_games) {
    shell("game=" + game + "; g++ -shared -fPIC -Iinclude $game.cpp -o $game.so");
    check_prints({"match", game + ".so", "builtin:random", "--seed", "1"}, game + "-match");
  }
}

TEST_CASE_FIXTURE(Released, "released sources get the same marks under released rubrics") {
  for (const std::string game : {"castles", "rpg"})
    check_prints({"check", game + ".cpp", "--rubric", game + "-rubric.yaml"}, game + "-check", 1);

  // This rubric has a score_share that now plays on, unless it takes the changelog's step.
  const auto check_cakes = [&] {
    return arena({"check", "cakes.cpp", "--rubric", "cakes-rubric.yaml", "--format", "json"}).json();
  };
  nlohmann::json then = expected("cakes-check");
  CHECK(check_cakes()["students"][0]["score"].get<double>() ==
        doctest::Approx(then["students"][0]["score"].get<double>()).epsilon(0.02));
  shell("sed -i 's/check: score_share, /&repeat: 1, /' cakes-rubric.yaml");
  then["rubric"].erase("sha256");
  then["students"][0].erase("rubric_sha256");
  check_holds_all_of(check_cakes(), then);
}

TEST_CASE_FIXTURE(Released, "released tokens replay the same games") {
  for (const std::string& game : released_games) {
    const std::string token = expected(game).at("fault_examples").at(0).at("case");
    check_prints({"replay", "--bot", game + ".cpp", "--case", token}, game + "-token");
  }
}

TEST_CASE_FIXTURE(Released,
                  "released runs open, replay, report and resume, and their configs play the same") {
  for (const std::string run : {"cakes", "castles", "rpg", "gauntlet"}) {
    const std::string folder = "stored/" + run;
    check_prints({"merge", folder, "--out", "copy-of-" + run}, run);
    check_prints({"replay", folder, expected(run).at("fault_examples").at(0).at("game_id").dump()},
                 run + "-game");
    check_reports(folder, expected(run).at("standings").at(0).at("name"));
    check_prints({"run", run + ".yaml", "--out", folder, "--resume"}, run);
    check_prints({"run", run + ".yaml", "--out", "afresh-" + run}, run);
  }
}

TEST_CASE_FIXTURE(Released, "a released run that was interrupted is finished") {
  check_reports("stored/unfinished", "perfect");
  const Outcome outcome =
      check_prints({"run", "unfinished.yaml", "--out", "stored/unfinished", "--resume"}, "unfinished");
  // Bundled bots that another compiler built count as changed, but the two sources' pairing stays.
  CHECK(outcome.err == Has{"Resuming: "});
  CHECK(outcome.err != Has{"Resuming: 0 pairings"});
}

TEST_CASE_FIXTURE(Released, "released shards merge") {
  check_prints({"merge", "stored/shard-2", "stored/shard-1", "--out", "whole"}, "castles");
}

TEST_CASE_FIXTURE(Released, "a released grading folder reports, and goes on with the same marks") {
  const nlohmann::json grades = nlohmann::json::parse(read("stored/grades/grades.json"));
  const std::string gradebook = shell("grep -Ev 'Points Possible|,$' stored/grades/gradebook.csv").out;
  check_reports("stored/grades", "Converts");
  std::vector<std::string> arguments{"grade", "cakes-rubric.yaml", "class", "--gradebook", "canvas.csv",
                                     "--out", "stored/grades"};
  for (const bool only_one : {true, false}) {
    std::vector<std::string> these = arguments;
    if (only_one) these.insert(these.end(), {"--only", "1003"});
    const Outcome outcome = arena(these);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    nlohmann::json then = grades;
    then.at("students").at(5).erase("late");  // unknown, of a student who handed nothing in
    check_holds_all_of(nlohmann::json::parse(read("stored/grades/grades.json")), then);
    CHECK(read("stored/grades/gradebook.csv") == gradebook);
  }
}

TEST_CASE_FIXTURE(Released, "a released run is read as it is, and migrated whole when it is resumed" *
                                test::needs(runs_released_libraries(), "not on x86-64") *
                                test::needs_program("sqlite3")) {
  const std::string before = read("stored/gauntlet/run.db");
  const std::string games = shell("arena games stored/gauntlet --format csv").out;
  CHECK(read("stored/gauntlet/run.db") == before);
  const std::string query = "sqlite3 stored/gauntlet/run.db ";
  const auto all_of = [&](const std::string& table) {
    const std::string columns =
        shell(query + "\"SELECT group_concat(name) FROM pragma_table_info('" + table + "')\"").out;
    return "SELECT " + columns + " FROM " + table + ';';
  };
  const std::string tables = '\'' + all_of("games") + all_of("pairings") + " SELECT * FROM faults'";
  const std::string rows = shell(query + tables).out;
  shell("arena run gauntlet.yaml --out stored/gauntlet --resume");
  CHECK(shell(query + "'PRAGMA user_version; SELECT format, rounds FROM run'").out == "3\ngauntlet|1\n");
  CHECK(shell(query + tables).out == rows);
  CHECK(shell("arena games stored/gauntlet --format csv").out == games);
}

TEST_CASE_FIXTURE(Released, "released runs and shards are read as they are, even read-only") {
  check_only_reads("stored/cakes stored", [&](const std::string& out) {
    for (const std::string run : {"cakes", "gauntlet"}) {
      check_prints({"merge", "stored/" + run, "--out", out + run}, run);
      CHECK(arena({"games", "stored/" + run}).out == Has{"To watch one"});
    }
    CHECK(arena({"replay", "stored/cakes", "1"}).out == Has{"Game 1"});
    CHECK(arena({"merge", "stored/shard-1", "stored/shard-2", "--out", out}).status == 0);
    CHECK(arena({"games", "stored/grades/tournament-e2f82f1b"}).out == Has{"To watch one"});
  });
}

TEST_CASE_FIXTURE(Released, "a released run still tells where output was dropped") {
  query("stored/unfinished/run.db",
        "UPDATE output SET text = char(10) || '[1,024 bytes of output dropped]' || char(10) || text WHERE "
        "game = 2");
  const auto cuts = [&] {
    std::string all;
    for (const char* game : {"2", "4"})
      all +=
          arena({"replay", "stored/unfinished", game, "--format", "json"}).json().at("output_was_cut").dump();
    return all;
  };
  CHECK(cuts() == "[true,false][false,false]");
  shell("arena run unfinished.yaml --out stored/unfinished --resume");
  CHECK(cuts() == "[true,false][false,false]");
}

TEST_CASE_FIXTURE(Released, "a released run that is resumed gets the columns of a new one") {
  shell("arena run gauntlet.yaml --out stored/gauntlet --resume; arena merge stored/gauntlet --out new");
  const std::string columns =
      "SELECT tables.name, cid, columns.name, columns.type, pk, \"notnull\" "
      "FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns ORDER BY 1, 2";
  CHECK(query("stored/gauntlet/run.db", columns) == query("new/run.db", columns));
  CHECK(query("stored/gauntlet/run.db", "PRAGMA user_version") == query("new/run.db", "PRAGMA user_version"));
}

}  // namespace arena::test
