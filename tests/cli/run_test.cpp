#include <nlohmann/json.hpp>

#include "../games/answers.hpp"
#include "base/text/words.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Desk;
using test::Has;
using test::standing_of;

TEST_CASE_FIXTURE(Desk, "the Riddler's tournaments come out exactly as the independent answers" *
                            test::needs_shared_data()) {
  for (const auto& [file, rules, rejected] : {std::tuple("round-1.csv", "{}", 0U),
                                              {"round-2-raw.csv", "{}", 30U},
                                              {"round-5-raw.csv", "{castles: 13}", 68U}}) {
    const json results = run(std::string("game: castles\nrules: ") + rules + "\nbots: [{plans: '" +
                             (test::shared_data() / "riddler" / file).string() + "'}]");
    std::vector<std::vector<std::string>> rows;
    for (const json& row : results["standings"]) {
      rows.push_back({text::joined(row["allocations"].get<std::vector<int>>(), " "), row["wins"].dump(),
                      row["losses"].dump(), row["ties"].dump()});
    }
    CHECK(rows == test::answer_rows(file));
    CHECK(results["rejected"].size() == rejected);
  }
}

TEST_CASE_FIXTURE(Desk, "a plugin bot in a war fares as the plan that it plays" * test::needs_shared_data()) {
  const std::string field =
      "game: castles\nbots:\n- {plans: '" + (test::shared_data() / "riddler/round-1.csv").string() + "'}\n";
  const json with_bot = run(field + "- {name: Even, path: 'builtin:uniform'}");
  const json with_plan = run(field + "- {name: Even, allocations: [10, 10, 10, 10, 10, 10, 10, 10, 10, 10]}");
  CHECK(with_bot["games"] == 1350 * 1349 / 2);
  CHECK(standing_of(with_bot, "Even")["record"] == standing_of(with_plan, "Even")["record"]);
  CHECK(with_bot["standings"][0] == with_plan["standings"][0]);
  CHECK(arena({"run", "tournament.yaml"}).out == Has{"… and 1,320 more. For all of them, use --format csv"});
}

TEST_CASE_FIXTURE(Desk, "the standings do not depend on the workers or on the config's order") {
  const std::string bots =
      "'builtin:modest', {name: r1, path: 'builtin:random'}, {name: r2, path: 'builtin:random'}";
  const json one = run("game: cakes\nseed: 5\nbots: ['builtin:perfect', " + bots + "]", {"--jobs", "1"});
  CHECK(run("game: cakes\nseed: 5\nbots: [" + bots + ", 'builtin:perfect']", {"--jobs", "5"})["standings"] ==
        one["standings"]);
  CHECK(run("game: cakes\nseed: 5\nbots: [" + bots + ", 'builtin:perfect']", {"--seed", "6"})["standings"] !=
        one["standings"]);
  CHECK(one["games"] == 6 * 80);
}

TEST_CASE_FIXTURE(Desk, "in a gauntlet, the challengers meet the others and nobody else meets") {
  const json results =
      run("game: cakes\nrules: {cakes: 12}\nrepeat: 3\ngauntlet: [perfect]\nbots: ['builtin:modest', "
          "'builtin:perfect', 'builtin:random']");
  CHECK(results["games"] == 12);
  CHECK(standing_of(results, "modest")["record"] == "0-6-0");
}

TEST_CASE_FIXTURE(Desk,
                  "bots that fault, do not build or do not load lose their own games, and the rest goes on") {
  write("class/crash.cpp",
        test::cakes_bot("std::puts(\"about to\"); if (cakes == 9) *(volatile int*)nullptr = 1;"));
  write("class/broken.cpp", "int main( {");
  write("class/text.so", "not a library");
  fs::copy(test::build_folder() / "libexec/arena/bots/rpg/optimal.so", path() / "class/other.so");
  const std::string config = "game: cakes\nrules: {cakes: [9]}\nbots: ['class/*', 'builtin:perfect']";
  const json results = run(config);
  CHECK(standing_of(results, "perfect")["record"] == "8-0-0");
  CHECK(standing_of(results, "crash")["faults"] == json{{"crash", 1}});
  CHECK(standing_of(results, "broken")["faults"] == json{{"build_error", 8}});
  CHECK(standing_of(results, "text")["faults"] == json{{"load_error", 8}});
  CHECK(standing_of(results, "other")["faults"] == json{{"load_error", 8}});

  const std::string table = arena({"run", "tournament.yaml"}).out;
  for (const char* part :
       {"null pointer", "in: move(cakes=9, last=0)", "| about to", "broken.cpp:1:", "is a bot for \"rpg\""})
    CHECK(table == Has{part});

  write("named.yaml", "game: cakes\nbots:\n- builtin:perfect\n- class/other.so");
  const test::Outcome refused = arena({"run", "named.yaml", "--out", "never"});
  CHECK(refused.status == 2);
  CHECK(refused.err == Has{"named.yaml:4:3: class/other.so is a bot for \"rpg\""});
  CHECK_FALSE(fs::exists(path() / "never"));
}

TEST_CASE_FIXTURE(Desk, "names stay text in the table, the CSV and the JSON") {
  const json results = run(R"yaml(game: castles
rules: {values: [1, 2], soldiers: 1}
bots: [{name: "=cmd()", allocations: [0, 1]}, {name: "\e[2Jé\"", author: "+x", allocations: [1, 0]}])yaml");
  CHECK(results["standings"][1]["name"] == "\x1b[2Jé\"");
  CHECK(arena({"run", "tournament.yaml"}).out != Has{"\x1b"});
  const std::string csv = arena({"run", "tournament.yaml", "--format", "csv"}).out;
  CHECK(csv == Has{"\n1,'=cmd(),,1,0,0,1.0,0,"});
  CHECK(csv == Has{"\n2,\"\\x1b[2Jé\"\"\",'+x,"});
}

TEST_CASE_FIXTURE(Desk, "a config with spaces and accents in its paths works from any folder") {
  write("Übung 1/mes bots/é 1.cpp", test::cakes_bot(""));
  write("Übung 1/t.yaml", "game: cakes\nbots: ['mes bots/*.cpp', builtin:modest]");
  const test::Outcome outcome =
      shell("mkdir elsewhere; cd elsewhere; arena run '../Übung 1/t.yaml' --format json");
  CHECK(standing_of(outcome.json(), "é 1")["record"] == "40-40-0");
  CHECK(outcome.err == Has{"The run is stored in runs/t-"});
}

TEST_CASE_FIXTURE(Desk, "progress and colour appear on a terminal only, and NO_COLOR is honoured") {
  write("slow.cpp", "#include <unistd.h>\n" + test::cakes_bot("usleep(20000);"));
  const std::string match = "arena match slow.cpp builtin:modest --rules 'cakes: 60' --limits 'move: 5s'";
  const std::string on_terminal = shell("TERM=xterm script -qec \"" + match + "\" /dev/null").out;
  CHECK(on_terminal == Has{"Playing ["});
  CHECK(on_terminal == Has{"\x1b[1m"});
  CHECK(shell("NO_COLOR=1 TERM=xterm script -qec \"" + match + "\" /dev/null").out != Has{"\x1b"});
  CHECK(shell(match).err != Has{"Playing"});
}

TEST_CASE_FIXTURE(
    Desk, "a match says whether the difference is significant, and repeats of one game are not evidence") {
  const json clear = arena({"match", "builtin:perfect", "builtin:random", "--format", "json"}).json();
  CHECK(clear["comparison"]["leader"] == "perfect");
  CHECK(clear["comparison"]["significant"] == true);
  const auto castles = [&](const char* repeat) {
    return arena({"match", "builtin:majority", "builtin:uniform", "--repeat", repeat, "--format", "json"})
        .json();
  };
  const json repeated = castles("100");
  CHECK(repeated["standings"][0]["wins"] == 100);
  CHECK(repeated["comparison"]["significant"] == false);
  CHECK(repeated["standings"][0]["rating_low"] == castles("1")["standings"][0]["rating_low"]);
}
