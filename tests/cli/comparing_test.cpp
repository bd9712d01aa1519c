// Variants, the sequential match and the list of games.
#include <csignal>
#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(Desk, "a sequential match gives the same games and decision for any --jobs") {
  Golden golden("until-decided");
  const auto decide = [&](const std::string& bots, const std::string& flags) {
    return shell("arena match " + bots + " --game castles --seed 5 --until-decided --format json " + flags)
        .json();
  };
  const nlohmann::json alone = decide("builtin:random builtin:random", "--jobs 1 --margin 5% --out kept");
  CHECK(alone["comparison"]["decision"] == "equal");
  for (const char* key : {"p_value", "significant"}) CHECK(alone["comparison"].at(key).is_null());
  CHECK(alone == decide("builtin:random builtin:random", "--jobs 5 --margin 5%"));
  CHECK(shell("arena games kept --format json").json()["games"].size() == alone["games"]);
  CHECK(decide("builtin:random builtin:proportional", "")["comparison"]["decision"] == "second");
  CHECK(decide("builtin:proportional builtin:random", "")["comparison"]["decision"] == "first");
  const nlohmann::json capped = decide("builtin:random builtin:random", "--repeat 130");
  CHECK(capped["comparison"]["decision"] == "undecided");
  CHECK(capped["games"] == 130);
  golden.add(shell("arena match builtin:perfect builtin:perfect --until-decided --seed 5"));
  golden.add(
      arena({"match", "builtin:perfect", "builtin:perfect", "--until-decided", "--limits", "pairing: 1s"}));
}

TEST_CASE_FIXTURE(Desk,
                  "bots with generators of their own are not judged on one batch, played again and again") {
  write("own.py",
        "import random\nSEED = 1\nchance = random.Random(SEED)\nclass Player:\n"
        "  def allocation(self, battle): return chance.sample([19, 17, 15, 13, 11, 9, 7, 5, 3, 1], 10)\n");
  nlohmann::json sequential = shell("arena match own.py own.py@SEED=2 --until-decided --format json").json();
  CHECK(sequential["comparison"]["decision"] == "equal");
  // An interval holds only for a number of games that was fixed beforehand.
  nlohmann::json fixed =
      shell("arena match own.py own.py@SEED=2 --format json --repeat " + sequential["games"].dump()).json();
  for (nlohmann::json& row : fixed["standings"]) row["rating_low"] = row["rating_high"] = nullptr;
  CHECK(sequential["standings"] == fixed["standings"]);
}

TEST_CASE_FIXTURE(Desk, "a match until decided that is killed or interrupted goes on with the same command") {
  write("slow.py",
        "import random, time\nclass Player:\n  def allocation(self, battle):\n    time.sleep(0.002); "
        "print('thinking')\n"
        "    return random.sample([19, 17, 15, 13, 11, 9, 7, 5, 3, 1], 10)\n");
  const std::vector<std::string> command{"match", "slow.py", "slow.py", "--until-decided", "--margin",
                                         "0.1%",  "--jobs",  "2",       "--out",           "kept"};
  const auto stored = [&] {
    return std::stoi('0' +
                     shell("arena games kept --format csv 2>/dev/null | tail -n +2 | wc -l || true").out);
  };
  int games = 0;
  for (const int signal : {SIGKILL, SIGINT}) {
    Running running = start(command);
    while (stored() <= games) REQUIRE(!running.process().wait_for(std::chrono::milliseconds(200)));
    running.process().signal(signal);
    const Outcome stopped = running.finish();
    games = stored();
    if (signal == SIGKILL) continue;
    CHECK(stopped.err == Has{"Going on from "});
    CHECK(stopped.err == Has{"Undecided after "});
    CHECK(stopped.err == Has{"The same command goes on from there."});
  }
  for (const int game : {1, games})
    CHECK(arena({"replay", "kept", std::to_string(game)}).out == Has{"thinking"});
  write("slow.py", read("slow.py") + "# changed\n");
  CHECK(arena(command).err == Has{"cannot go on, because a bot has changed"});
}

TEST_CASE_FIXTURE(Desk, "a run that was moved with its bots names them as they were typed") {
  write("course/odd.py", python_bot("return 0"));
  shell("cd course && arena match odd.py builtin:perfect --out run; mv ../course ../moved");
  CHECK(shell("cd moved && arena replay run 1").out == Has{"arena replay --bot odd.py --case"});
}

TEST_CASE_FIXTURE(Desk, "a match that cannot tell says what to type, unless more games would add nothing") {
  const std::string said = shell("arena match builtin:perfect builtin:modest --rules 'cakes: 12'").out;
  CHECK(shell(std::string(text::lines(said).back())).out == Has{"perfect is better"});
  CHECK(shell("arena match builtin:perfect builtin:perfect --repeat 2").out != Has{"--until-decided"});
  CHECK(shell("arena match builtin:perfect builtin:modest").out != Has{"--until-decided"});
}

TEST_CASE_FIXTURE(Desk, "defines enter variants in both languages, and their faults replay from anywhere") {
  Golden golden("defines");
  write("mine.cpp", "#define BAD 0\n" + cakes_bot("if (cakes == BAD) return 0;"));
  write("yours.py", python_bot("return 0 if cakes == BAD + SHIFT else 2 if last == 1 else 1", "BAD = 0\n"));
  const nlohmann::json results =
      run("game: cakes\nrules: {cakes: 9}\ngauntlet: perfect\nbots:\n- builtin:perfect\n- {path: mine.cpp, "
          "defines: {BAD: [9, 99]}}\n"
          "- {name: Py, path: yours.py, defines: {BAD: [8, 98], SHIFT: 1}}",
          {"--out", "run"});
  for (const char* name : {"mine BAD=99", "Py BAD=98 SHIFT=1"})
    CHECK(standing_of(results, name)["faults"].empty());
  for (const std::string name : {"mine BAD=9", "Py BAD=8 SHIFT=1"}) {
    const std::string listed = shell("cd run && arena games . --faults --bot '" + name + "'").out;
    CHECK(shell("cd run && " + std::string(text::lines(listed).back())).out == Has{"Fault (illegal_move)"});
  }
  golden.add(shell("arena match mine.cpp@NOISE=1 mine.cpp", 2));
  golden.add(shell("arena match builtin:perfect@N=1 mine.cpp", 2));
}

TEST_CASE_FIXTURE(Desk, "the list of games agrees with the standings, and each token plays its game again") {
  write("odd.py", python_bot("return 0 if cakes == 7 else 2 if last == 1 else 1"));
  const nlohmann::json results =
      run("{game: cakes, rules: {cakes: [7, 8, 9]}, bots: [odd.py, builtin:random, builtin:perfect]}",
          {"--out", "run"});
  const auto games = [&](const std::string& flags) {
    return shell("arena games run --format json " + flags).json()["games"];
  };
  CHECK(games("").size() == results["games"]);
  CHECK(games("--bot odd --lost").size() == standing_of(results, "odd")["losses"]);
  CHECK(games("--faults").size() == standing_of(results, "odd")["faults"]["illegal_move"]);
  CHECK(games("--bot perfect --mistakes").empty());
  const nlohmann::json pairing = games("--bot random --against perfect");
  CHECK(pairing.size() == 6);
  for (const nlohmann::json& game : pairing) {
    CHECK(game["opponent"] == "perfect");
    const nlohmann::json stored = shell("arena replay run --format json " + game["id"].dump()).json();
    CHECK(stored["cases"][1] == game["case"]);
    CHECK(shell("arena replay --format json --bot builtin:random --case " + game["case"].dump())
              .json()["moves"] == stored["moves"]);
    CHECK((stored["result"] == "second") == (game["result"] == "win"));
  }
  CHECK(shell("arena games run --bot od", 2).err == Has{R"(did you mean "odd"?)"});

  run("{game: castles, rules: {values: [1, 2], soldiers: 2}, bots: [{name: =a, allocations: [0, 2]}, {name: "
      "b, allocations: [1, 1]}, builtin:uniform]}",
      {"--out", "plans"});
  CHECK(shell("arena games plans --bot b --lost --format csv").out == Has{"\n1,b,'=a,loss,,,1"});
  CHECK(shell("arena games plans --format json").json()["games"].size() == 3);
}

TEST_CASE_FIXTURE(Desk, "a game whose output was not kept says so, and its token brings it back") {
  Golden golden("lost-output");
  write("loud.py", python_bot("print('x' * 300, cakes); return 2 if last == 1 else 1"));
  run("{game: cakes, bots: [loud.py, builtin:perfect]}", {"--out", "run", "--seed", "1"});
  CHECK(shell("arena replay run 8").out != Has{"lies in the gap"});
  const std::string cut = shell("arena replay run 55").out;
  CHECK(cut != Has{"xxx"});
  golden.add("a game in the gap", cut);
  const std::size_t command = cut.find("arena replay --bot loud.py");
  CHECK(shell(cut.substr(command, cut.find('\n', command) - command)).out == Has{"xxx"});
}

TEST_CASE_FIXTURE(Desk, "a test's figure goes on Gradescope's leaderboard") {
  write("rubric.yaml",
        "game: castles\nlanguages: [python]\ntests:\n"
        "- {name: A, check: score_share, opponents: [{allocations: [100, 0, 0, 0, 0, 0, 0, 0, 0, 0]}], "
        "share: 10%, points: 1, leaderboard: true}\n"
        "- {name: B, check: exploitability, at_most: 90%, points: 1, leaderboard: Countered}\n- {name: C, "
        "check: loads, points: 1}");
  write("upload/bot.py", "class Player:\n  def allocation(self, battle): return [10] * 10\n");
  shell("arena autograde rubric.yaml upload -o results.json");
  CHECK(nlohmann::json::parse(read("results.json"))["leaderboard"] ==
        nlohmann::json::parse(
            R"([{"name": "A", "value": 100}, {"name": "Countered", "value": 100, "order": "asc"}])"));
}

}  // namespace arena::test
