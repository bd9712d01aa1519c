#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Has;

namespace {

struct Refusals : test::Desk {
  std::string refusal(const std::vector<std::string>& arguments) const {
    const test::Outcome outcome = arena(arguments);
    CHECK_MESSAGE(outcome.status == 2, outcome.err);
    return outcome.err;
  }
  std::string config_refusal(const std::string& config) const {
    return refusal({"run", write("refused.yaml", config)});
  }
  std::string rubric_refusal(const std::string& rubric) const {
    return refusal({"check", "builtin:random", "--rubric", write("rubric.yaml", rubric)});
  }
};

}  // namespace

TEST_CASE_FIXTURE(Refusals,
                  "a history that cannot fit a bot's memory is refused, and one that can is played") {
  const std::string rules = "game: castles\nrules: {castles: 1000, rounds: 40000}\n";
  const Has cause{R"(needs 310MiB just for a game's history, but the limit "memory" is 256MiB)"};
  CHECK(config_refusal(rules + "bots: ['builtin:uniform', 'builtin:random']") == cause);
  CHECK(refusal({"match", "builtin:uniform", "builtin:adaptive", "--rules", "refused.yaml"}) == cause);
  for (const char* check : {"legal", "no_faults", "class_rank"})
    CHECK(rubric_refusal(rules + "tests: [{name: T, points: 1, check: " + check + "}]") == cause);

  const std::string small =
      "game: castles\nlimits: {memory: 4MiB}\nbots: ['builtin:uniform', 'builtin:majority']\n";
  CHECK(run(small + "rules: {castles: 1000, rounds: 1520}")["fault_examples"].empty());
  CHECK(config_refusal(small + "rules: {castles: 1000, rounds: 1545}") == Has{"history"});
  CHECK(config_refusal(small + "rules: {rounds: 65538}") == Has{"history"});
  // Plans keep no history.
  CHECK(run("game: castles\nlimits: {memory: 4MiB}\nrules: {castles: 2, rounds: 100000}\n"
            "bots: [{allocations: [1, 99]}, {allocations: [2, 98]}]")["games"] == 1);
}

TEST_CASE_FIXTURE(Refusals,
                  "games that no run could store, or no bot could play in its budget, are refused") {
  CHECK(config_refusal("game: castles\nrules: {castles: 1000, rounds: 100000, soldiers: 1000000000}\n"
                       "limits: {memory: 2GiB}\nbots: ['builtin:uniform', 'builtin:random']") ==
        Has{"one game's moves take about 1.6 GB"});
  const std::string piles = "game: cakes\nrules: {cakes: {from: 1, to: 1000000}}\n";
  CHECK(config_refusal(piles + "repeat: 1000\nbots: ['builtin:perfect', 'builtin:random']") ==
        Has{"but a run holds at most 4,400 GB"});
  CHECK(config_refusal(piles + "limits: {pairing: 10s}\nbots: ['builtin:perfect', 'builtin:random']") ==
        Has{"which no bot can answer within 10s"});
  CHECK(rubric_refusal(piles + "tests: [{name: T, points: 1, check: no_faults}]") ==
        Has{"which no bot can answer within 60s"});
}

TEST_CASE_FIXTURE(Refusals, "a file that is neither source nor library is refused wherever a bot is named") {
  write("bot.zip", "PK\3\4");
  const Has unpack{"bot.zip is no source file (.cpp or .py), folder or library (.so); unpack it"};
  CHECK(config_refusal("game: cakes\nbots: [bot.zip, 'builtin:random']") == unpack);
  CHECK(config_refusal("game: cakes\nbots: ['*.zip', 'builtin:random']") == Has{"unpack it"});
  CHECK(rubric_refusal("game: cakes\ntests: [{name: T, points: 1, check: no_faults, opponents: bot.zip}]") ==
        unpack);
  CHECK(refusal({"check", "bot.zip"}) == unpack);
  CHECK(refusal({"match", "builtin:perfect", "bot.zip"}) == unpack);
  CHECK(refusal({"play", "cakes", "bot.zip"}) == unpack);
  CHECK(refusal({"build", "bot.zip", "-o", "bot.so"}) == unpack);
  CHECK(refusal({"replay", "--bot", "bot.zip", "--case", "1CmNha2VzBAwCAASZmd2p8buA6AoAAAAAAdSYWw"}) ==
        unpack);

  CHECK(refusal({"check", write("plans.CSV", "50,50\n")}) == Has{"as {plans: FILE}"});
  CHECK(refusal({"check", write("plans.xlsx", "PK\3\4")}) == Has{"once saved as CSV"});
  CHECK(refusal({"check", write("bot.hpp", test::cakes_bot(""))}) == Has{"the .cpp file that includes it"});
  CHECK(refusal({"check", write("bot.cpp.txt", test::cakes_bot(""))}) == Has{"a name that ends in .cpp"});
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
  write("plans.csv", "Who,A,B,C\nAda,50,50,50\nBo,30,70,30\n");
  const std::string rules = "game: castles\nrules: {castles: 2}\n";
  CHECK(config_refusal(rules + "bots: [{plans: plans.csv}]") == Has{"\"columns\""});
  CHECK(config_refusal(rules + "bots: [{path: 'builtin:random', columns: [1, 2]}]") ==
        Has{"belongs with \"plans\""});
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
