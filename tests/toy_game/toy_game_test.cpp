#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using test::Desk;
using test::Has;

TEST_CASE_FIXTURE(Desk,
                  "a fourth game works in every command, with only a header, a class and a registration") {
  program = {(test::build_folder() / "toy" / "arena").string()};
  write("class/coins.hpp", read_file(test::source_folder() / "tests/toy_game/program/coins.hpp", mebibyte));
  for (const auto& [name, body] :
       {std::pair("heads", "return true;"), {"turns", "return toss % 2 == 0;"}, {"weak", "throw toss;"}}) {
    write(std::string("class/") + name + ".cpp",
          std::string(
              "#include \"coins.hpp\"\nstruct B : arena::coins::Player { bool heads(int toss) override { ") +
              body + " } };\nARENA_BOT(B)\n");
  }
  const std::string config = "game: coins\nseed: 1\nrules: {tosses: 5}\nbots: [class/*.cpp]";
  const nlohmann::json results = run(config, {"--out", "run"});
  CHECK(test::standing_of(results, "heads")["record"] == "8-2-0");
  CHECK(test::standing_of(results, "weak")["faults"]["exception"] == 10);
  CHECK(run(config, {"--out", "run", "--resume"}) == results);
  for (const std::string shard : {"1", "2"}) run(config, {"--out", shard, "--shard", shard + "/2"});
  CHECK(arena({"merge", "1", "2", "--out", "merged", "--format", "json"}).json() == results);

  CHECK(arena({"replay", "run", "2"}).out == Has{"heads showed heads.\nturns showed tails.\n\nturns won."});
  CHECK(arena({"replay", "--bot", "class/weak.cpp", "--case", results["fault_examples"][0]["case"]}).out ==
        Has{"in: heads(toss=0)"});
  CHECK(arena({"play", "coins", "class/heads.cpp"}, "edge\ntails\n").out == Has{"You won."});
  CHECK(arena({"report", "run"}).status == 0);
  CHECK(read("run/report.html") == Has{"showed tails."});

  write("rubric.yaml",
        "game: coins\ntests: [{name: Sound, check: no_faults, opponents: class/heads.cpp, points: 4}]");
  CHECK(arena({"grade", "rubric.yaml", "class", "--format", "csv"}).out ==
        Has{"turns,turns,graded,4,4,,,4\nweak,weak,graded,0,4"});
}
