#include <nlohmann/json.hpp>

#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Has;

namespace {

struct Refusals : test::Desk {
  void refuse(test::Golden& golden, const std::vector<std::string>& arguments) const {
    CHECK(golden.add(arena(arguments)).status == 2);
  }
  void refuse_config(test::Golden& golden, const std::string& config) const {
    write("refused.yaml", golden.add("refused.yaml", config));
    refuse(golden, {"run", "refused.yaml"});
  }
  void refuse_rubric(test::Golden& golden, const std::string& rubric) const {
    write("rubric.yaml", golden.add("rubric.yaml", rubric));
    refuse(golden, {"check", "builtin:random", "--rubric", "rubric.yaml"});
  }
};

}  // namespace

TEST_CASE_FIXTURE(Refusals,
                  "a history that cannot fit a bot's memory is refused, and one that can is played") {
  test::Golden golden("history");
  const std::string rules = "game: castles\nrules: {castles: 1000, rounds: 40000}\n";

  refuse_config(golden, rules + "bots: ['builtin:uniform', 'builtin:random']");
  refuse(golden, {"match", "builtin:uniform", "builtin:adaptive", "--rules", "refused.yaml"});
  for (const char* check : {"legal", "no_faults", "class_rank"})
    refuse_rubric(golden, rules + "tests: [{name: T, points: 1, check: " + check + "}]");

  const std::string small =
      "game: castles\nlimits: {memory: 4MiB}\nbots: ['builtin:uniform', 'builtin:majority']\n";
  CHECK(run(small + "rules: {castles: 1000, rounds: 1520}")["fault_examples"].empty());
  refuse_config(golden, small + "rules: {castles: 1000, rounds: 1545}");
  refuse_config(golden, small + "rules: {rounds: 65538}");
  // Plans keep no history.
  CHECK(run("game: castles\nlimits: {memory: 4MiB}\nrules: {castles: 2, rounds: 100000}\n"
            "bots: [{allocations: [1, 99]}, {allocations: [2, 98]}]")["games"] == 1);
}

TEST_CASE_FIXTURE(Refusals,
                  "games that no run could store, or no bot could play in its budget, are refused") {
  test::Golden golden("too-large");
  refuse_config(golden,
                "game: castles\nrules: {castles: 1000, rounds: 100000, soldiers: 1000000000}\n"
                "limits: {memory: 2GiB}\nbots: ['builtin:uniform', 'builtin:random']");
  const std::string piles = "game: cakes\nrules: {cakes: {from: 1, to: 1000000}}\n";
  refuse_config(golden, piles + "repeat: 1000\nbots: ['builtin:perfect', 'builtin:random']");
  refuse_config(golden, piles + "limits: {pairing: 10s}\nbots: ['builtin:perfect', 'builtin:random']");
  refuse_rubric(golden, piles + "tests: [{name: T, points: 1, check: no_faults}]");
}

TEST_CASE_FIXTURE(Refusals, "a file that is neither source nor library is refused wherever a bot is named") {
  test::Golden golden("no-bot");
  write("bot.zip", "PK\3\4");

  refuse_config(golden, "game: cakes\nbots: [bot.zip, 'builtin:random']");
  refuse_config(golden, "game: cakes\nbots: ['*.zip', 'builtin:random']");
  refuse_rubric(golden, "game: cakes\ntests: [{name: T, points: 1, check: no_faults, opponents: bot.zip}]");
  refuse(golden, {"check", "bot.zip"});
  refuse(golden, {"match", "builtin:perfect", "bot.zip"});
  refuse(golden, {"play", "cakes", "bot.zip"});
  refuse(golden, {"build", "bot.zip", "-o", "bot.so"});
  refuse(golden, {"replay", "--bot", "bot.zip", "--case", "1CmNha2VzBAwCAASZmd2p8buA6AoAAAAAAdSYWw"});

  refuse(golden, {"check", write("plans.CSV", "50,50\n")});
  refuse(golden, {"check", write("plans.xlsx", "PK\3\4")});
  refuse(golden, {"check", write("bot.hpp", test::cakes_bot(""))});
  refuse(golden, {"check", write("bot.cpp.txt", test::cakes_bot(""))});
}

TEST_CASE_FIXTURE(Refusals, "a library enters under any name, and a damaged one forfeits") {
  write("bot.cpp", test::cakes_bot(""));
  REQUIRE(arena({"build", "bot.cpp", "-o", "bot.v2"}).status == 0);
  write("damaged.so", "PK\3\4");
  const nlohmann::json results = run("game: cakes\nrules: {cakes: 12}\nbots: [bot.v2, damaged.so]");
  CHECK(results["standings"][0]["record"] == "2-0-0");
  CHECK(results["standings"][1]["faults"]["load_error"] == 2);
}

TEST_CASE_FIXTURE(Refusals, "columns settle a doubtful plan file, in a config, a rubric and solve") {
  test::Golden golden("columns");
  write("plans.csv", "Who,A,B,C\nAda,50,50,50\nBo,30,70,30\n");
  const std::string rules = "game: castles\nrules: {castles: 2}\n";
  refuse_config(golden, rules + "bots: [{plans: plans.csv}]");
  refuse_config(golden, rules + "bots: [{path: 'builtin:random', columns: [1, 2]}]");
  const std::string entrant = "{plans: plans.csv, columns: {castles: [B, C], name: Who}}";
  CHECK(test::standing_of(run(rules + "bots: [" + entrant + "]"), "Bo")["allocations"] ==
        nlohmann::json{70, 30});
  write("rubric.yaml",
        rules + "tests: [{name: T, points: 1, check: no_faults, opponents: [" + entrant + "]}]");
  CHECK(arena({"check", "builtin:uniform", "--rubric", "rubric.yaml"}).out == Has{"against Ada, Bo"});
  for (const char* columns : {"[3, 4]", "B,C", "{from: B, to: 4}", "castles: [B, C]"}) {
    CHECK(arena({"solve", "castles", "--against", "plans.csv", "--rules", "castles: 2", "--columns", columns})
              .out == Has{"Record 2-0-0"});
  }
}
