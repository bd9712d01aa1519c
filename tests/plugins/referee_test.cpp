#include "plugins/game_desk.hpp"
#include "support/golden.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(GameDesk, "a referee's chance comes from the seed, differs by game, and is told again") {
  const std::string config =
      "game: auction\nseed: 4\nrepeat: 20\nbots: [builtin:random, {name: b, path: builtin:random}]";
  const nlohmann::json results = run(config, {"--out", "one", "--jobs", "1"});
  CHECK(run(config, {"--out", "two"}) == results);
  run(config, {"--out", "other", "--seed", "5"});
  const auto deal = [&](const char* folder, const char* game) {
    return arena({"replay", folder, game, "--format", "json"}).json()["steps"][0]["text"].get<std::string>();
  };
  CHECK(deal("one", "1") == Has{"b drew "});
  CHECK(deal("one", "1") == deal("two", "1"));
  CHECK(deal("one", "1") != deal("one", "3"));
  CHECK(deal("one", "1") != deal("other", "1"));
  CHECK(arena({"report", "one", "--anonymize"}).status == 0);
  CHECK(read("one/report.html") == Has{"said mine."});
}

TEST_CASE_FIXTURE(GameDesk, "moves that are judged rather than listed can be illegal, and typed") {
  write("greedy.cpp", plugin_bot("auction", "auction", R"(return {position.worth + 1, "\033[2J"};)"));
  const nlohmann::json results =
      arena({"match", "greedy.cpp", "./greedy.cpp", "--game", "auction", "--format", "json"}).json();
  for (const nlohmann::json& standing : results["standings"]) CHECK(standing["record"] == "0-2-0");
  const nlohmann::json& fault = results["fault_examples"][0];
  CHECK(fault["cause"].get<std::string>() ==
        Has{R"(boast="\u001b[2J"), but a bid is from 0 to your worth.)"});
  CHECK(arena({"replay", "--bot", "greedy.cpp", "--case", fault["case"]}).out == Has{fault["cause"]});

  const std::string played = arena({"play", "auction", "builtin:random"}, "lots\n-1 no\n0, hello\n").out;
  for (const char* line :
       {"You drew", R"("lots" is not a move.)", "but a bid is from 0", "You said hello.", "X O"})
    CHECK(played == Has{line});
  CHECK(played != Has{"builtin:random drew"});
}

TEST_CASE_FIXTURE(GameDesk, "a side may move again, and the solver knows it") {
  Golden golden("moves-again");
  // A count of 3 is lost, unless taking 2 keeps the turn.
  const auto best = [&](const char* rules) {
    return arena({"solve", "flawed", "--rules", rules, "--format", "json"}).json()["best_moves"];
  };
  CHECK(best("left: 3").empty());
  CHECK(best("{flaw: moves_again, left: 3}") == nlohmann::json::array({"1", "2"}));
  const std::string played =
      arena({"play", "flawed", "builtin:perfect", "--rules", "{flaw: moves_again, left: 3}"}, "2\n1\n").out;
  golden.add("typing 2, and then 1", played);
}

}  // namespace arena::test
