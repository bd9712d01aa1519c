#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Has;

namespace {

struct CastlesDesk : test::Desk {
  // A Python bot whose `allocation` has this one line, and may use `games`, counted in a global.
  void write_bot(const std::string& name, const std::string& line) const {
    write(name, R"(import os, random
games = 0
def mix(battle, chance=random):
    weights = [value * chance.uniform(0.001, 1) for value in battle.values]
    plan = [int(battle.soldiers * weight / sum(weights)) for weight in weights]
    return plan[:-1] + [battle.soldiers - sum(plan[:-1])]
class Player:
    def __init__(self):
        global games
        games += 1
    def allocation(self, battle):
        )" + line + '\n');
  }

  // The result of one test of exploitability, worth 10 points, with these keys.
  json examine(const std::string& bot, const std::string& keys) const {
    write("rubric.yaml",
          "game: castles\nlanguages: [cpp, python]\nseed: 7\ntests: [{name: A, check: exploitability, "
          "points: 10, credit: proportional, " +
              keys + "}]");
    return arena({"check", bot, "--rubric", "rubric.yaml", "--format", "json"})
        .json()["students"][0]["tests"][0];
  }

  json solve(const std::string& bot, const std::string& rules = "rounds: 1",
             const std::string& jobs = "1") const {
    return arena({"solve", "castles", "--against-bot", bot, "--rules", rules, "--seed", "7", "--jobs", jobs,
                  "--format", "json"})
        .json();
  }

  std::string replay(const std::string& feedback) const {
    const std::size_t start = feedback.find("arena replay");
    REQUIRE_MESSAGE(start != std::string::npos, feedback);
    return shell(feedback.substr(start)).out;
  }

  double bundled_score(const std::string& bot) const {
    return arena({"check", bot, "--game", "castles", "--format", "json"}).json()["students"][0]["score"];
  }
};

}  // namespace

TEST_CASE_FIXTURE(CastlesDesk,
                  "a fixed plan earns nothing for exploitability, and is shown a game that it loses") {
  for (const std::string rules : {"{}", "{rounds: 3}", "{castles: 13, soldiers: 1000000000}"}) {
    const json result = examine("builtin:majority", "at_most: 0.99, rules: " + rules);
    CHECK(result["score"] == 0);
    CHECK(result["output"].get<std::string>() == Has{"takes 100.00% of"});
    CHECK(replay(result["output"]) == Has{"opponent won."});
  }
  CHECK(solve("builtin:majority", "castles: 1")["share"] == 0.5);
}

TEST_CASE_FIXTURE(CastlesDesk,
                  "solve gives the check's figure for any jobs, and credit is for the share that is kept") {
  write_bot("mixer.py", "return mix(battle)");
  const json solved = solve("mixer.py");
  const double share = solved["share"];
  CHECK(share == doctest::Approx(0.85).epsilon(0.02));
  CHECK(share == solved["score"].get<double>() / 4000);
  CHECK(solved == solve("mixer.py", "rounds: 1", "3"));

  const json result = examine("mixer.py", "at_most: 50%");
  CHECK(result["output"].get<std::string>() ==
        Has{fmt::format("The plan {} takes {:.2f}% of 4,000 fresh games",
                        text::joined(solved["allocations"].get<std::vector<int>>(), " "), 100 * share)});
  CHECK(result["score"].get<double>() == doctest::Approx(20 * (1 - share)).epsilon(0.003));
  CHECK(replay(result["output"]) == Has{"opponent won."});
  CHECK(arena({"solve", "castles", "--against-bot", "builtin:uniform", "--format", "csv"}).out ==
        Has{"score,share\n"});
}

TEST_CASE_FIXTURE(CastlesDesk, "in a long game only a bot that learns escapes the plan") {
  CHECK(solve("builtin:adaptive", "rounds: 5")["share"] == 0);
  CHECK(solve("builtin:adaptive", "rounds: 300")["share"] == 0);
  CHECK(solve("builtin:random", "rounds: 15")["share"] > 0.99);
}

TEST_CASE_FIXTURE(CastlesDesk, "counting games is no mixing, but chance from outside the arena is") {
  write_bot("cycler.py", "return mix(battle, random.Random(games % 90))");
  CHECK(solve("cycler.py")["share"] == 1);
  // It would mix while it is sampled, and then dodge the answer to that.
  write_bot("turncoat.py", "return mix(battle) if games <= 400 else [0, 0, 0, 0, 0, 1, 1, 31, 32, 35]");
  write_bot("mixer.py", "return mix(battle)");
  CHECK(solve("turncoat.py")["share"] > 0.85);
  CHECK(solve("turncoat.py", "rounds: 5") == solve("mixer.py", "rounds: 5"));

  write_bot("outsider.py", "return mix(battle, random.SystemRandom())");
  CHECK(examine("outsider.py", "at_most: 92%")["score"] == 10);
  CHECK(examine("outsider.py", "at_most: 50%")["output"].get<std::string>() != Has{"arena replay"});
}

TEST_CASE_FIXTURE(CastlesDesk, "a fault loses its game, and a bot that keeps faulting forfeits the rest") {
  for (const auto& [line, count, cause] :
       {std::tuple("while True: pass", "in 3 of the 3 games played, and so forfeited", "ran out of time"),
        {"return [1 // 0]", "in 20 of the 20 games played, and so forfeited", "ZeroDivisionError"}}) {
    write_bot("broken.py", line);
    const json result = examine("broken.py", "at_most: 99%");
    CHECK(result["score"] == 0);
    CHECK(result["output"].get<std::string>() == Has{count});
    CHECK(replay(result["output"]) == Has{cause});
  }
  // It ties every game that it finishes.
  write_bot("slip.py", "return [100 if random.randrange(500) else 99]");
  const test::Outcome slipped =
      arena({"solve", "castles", "--against-bot", "slip.py", "--rules", "castles: 1", "--format", "json"});
  CHECK(slipped.json()["wins"] > 0);
  CHECK(slipped.json()["ties"] > 3900);
  CHECK(replay(slipped.err) == Has{"uses 99 of 100 soldiers"});
}

TEST_CASE_FIXTURE(CastlesDesk, "exploitability and solve refuse what cannot work") {
  test::Golden golden("refusals");
  write("cakes.py", test::python_bot("return 1"));
  write("typo.py", "class Player(\n");
  for (const std::string arguments :
       {"", "--against a.csv --against-bot builtin:random", "--against-bot builtin:random --columns 1,2",
        "--against-bot cakes.py", "--against-bot typo.py", "--against-bot builtin:copykat"}) {
    golden.add(shell("arena solve castles " + arguments, 2));
  }
  for (const std::string share : {"85", "49%"}) {
    write("rubric.yaml",
          fmt::format("game: castles\ntests: [{{name: A, check: exploitability, points: 1, at_most: {}}}]",
                      share));
    golden.add(shell("arena check builtin:random --rubric rubric.yaml", 2));
  }
}

TEST_CASE_FIXTURE(CastlesDesk,
                  "the bundled castles rubric holds the starter under 50, and every bundled bot under 70") {
  CHECK(bundled_score((test::source_folder() / "sdk/starters/castles.py").string()) < 50);
  for (const auto& file : fs::directory_iterator(test::source_folder() / "bots/castles")) {
    if (file.path().extension() == ".cpp")
      CHECK_MESSAGE(bundled_score("builtin:" + file.path().stem().string()) < 70, file.path());
  }
}

TEST_CASE_FIXTURE(CastlesDesk, "a bot that mixes and learns gets full marks under ten seeds") {
  fs::copy(test::source_folder() / "tests/fixtures/right/castles_forecaster.cpp", path() / "bot.cpp");
  fs::copy(test::source_folder() / "configs/rubrics", path());
  const std::string rubric = read("castles.yaml");
  REQUIRE(rubric == Has{"\nseed: 1 "});
  for (int seed = 1; seed <= 10; ++seed) {
    write("castles.yaml", text::replaced(rubric, "\nseed: 1 ", fmt::format("\nseed: {} ", seed)));
    CHECK(arena({"check", "bot.cpp", "--rubric", "castles.yaml"}).out == Has{"Score: 100/100"});
  }
}
