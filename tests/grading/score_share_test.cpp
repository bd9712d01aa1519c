#include <fmt/core.h>

#include <regex>

#include "base/text/words.hpp"
#include "grading/course.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

// From 4 cakes, taking 3 wins, and taking 1 loses to any opponent that then takes 2.
struct Shares : Course {
  Shares() {
    write("staff.py",
          "class Player:\n  def firstmove(self, cakes): return False\n"
          "  def move(self, cakes, last): return max(1, cakes - 1)\n");
  }

  // The bot wins a game if the Python expression is true at its start.
  void bot(const std::string& name, const std::string& wins) const {
    write(name,
          "import os, random, time\nGAMES = 0\nclass Player:\n  def __init__(self):\n    global GAMES\n"
          "    GAMES += 1\n    self.chose = False\n  def firstmove(self, cakes):\n    self.chose = True\n    "
          "return True\n"
          "  def move(self, cakes, last): return 1 if cakes == 1 else 3 if " +
              wins + " else 1\n");
  }

  nlohmann::json check(const std::string& keys, int seed = 1, const std::string& jobs = "1") const {
    write("rubric.yaml",
          fmt::format(
              "{{game: cakes, languages: python, seed: {}, rules: {{cakes: 4}}, limits: {{move: 5s}}, tests: "
              "[{{name: T, check: score_share, opponents: staff.py, points: 100, {}}}]}}",
              seed, keys));
    return arena({"check", "bot.py", "--rubric", "rubric.yaml", "--jobs", jobs, "--format", "json"})
        .json()["students"][0]["tests"][0];
  }
};

int games_in(const nlohmann::json& result) {
  const std::string output = result["output"];
  std::smatch found;
  REQUIRE(std::regex_search(output, found, std::regex(R"(Scored [\d.]+ of (\d+))")));
  return std::stoi(found[1]);
}

}  // namespace

TEST_CASE_FIXTURE(Shares, "a share with no chance in it is played once, and compared with the share itself") {
  Golden golden("exact");
  bot("bot.py", "self.chose");
  for (const char* repeat : {"", ", repeat: 50"}) {
    CHECK(check(std::string("share: 50%") + repeat)["passed"] == true);
    const nlohmann::json result = check(std::string("share: 51%") + repeat);
    CHECK(result["passed"] == false);
    CHECK(games_in(result) == 2);
    golden.add(repeat, result["output"]);
  }
  // Without the sandbox, a bot can count its games in a file.
  write("bot.cpp",
        cakes_bot("if (cakes == 4) return 3;",
                  fmt::format(R"(Bot() {{ FILE* file = fopen("{}", "a"); fputs("+", file); fclose(file); }})",
                              (path() / "games").string())));
  bot("bot.py", "os.write(os.open('" + (path() / "games").string() +
                    "', os.O_WRONLY | os.O_CREAT | os.O_APPEND), b'+')");
  check("share: 70%");
  write("rubric.yaml", text::replaced(read("rubric.yaml"), "languages: python", "languages: [cpp, python]"));
  write("repeat.yaml", text::replaced(read("rubric.yaml"), "share: 70%", "share: 70%, repeat: 50"));
  for (const std::string name : {"bot.py", "bot.cpp"}) {
    shell("rm -f games; arena check " + name + " --rubric rubric.yaml --sandbox off");
    CHECK(read("games") == "++");
    // Under repeat, ten games show that it does not learn.
    shell("rm -f games; arena check " + name + " --rubric repeat.yaml --sandbox off");
    CHECK(read("games").size() == 10);
  }
}

TEST_CASE_FIXTURE(Shares, "a share that chance might have changed, but does not, is exact too") {
  for (const char* harmless : {"random.random() < 2", "time.time() > 0"}) {
    bot("bot.py", std::string(harmless) + " and self.chose");
    CHECK(check("share: 50%")["passed"] == true);
    CHECK(check("share: 51%")["passed"] == false);
  }
}

TEST_CASE_FIXTURE(Shares, "under repeat, a bot that changes its play without chance plays every set") {
  bot("bot.py", "GAMES % 8 != 0");
  const nlohmann::json result = check("share: 88%, repeat: 40");
  CHECK(games_in(result) == 80);
  CHECK(result["passed"] == false);
  CHECK(check("share: 87%, repeat: 40")["passed"] == true);
}

TEST_CASE_FIXTURE(Shares, "openings that the rules draw are drawn anew for each set") {
  const auto games = [&](const std::string& keys) {
    write("rubric.yaml",
          "{game: takeaway, languages: python, rules: {cakes: 9, random_rules: 1}, tests: [{name: T, "
          "check: score_share, opponents: first.py, share: 50%, points: 1" +
              keys + "}]}");
    return games_in(arena({"check", "first.py", "--rubric", "rubric.yaml", "--format", "json"})
                        .json()["students"][0]["tests"][0]);
  };
  write("first.py", "class Player:\n  def move(self, position): return position.moves()[0]\n");
  CHECK(games("") > 20);
  CHECK(games(", repeat: 1") == 4);
}

TEST_CASE_FIXTURE(Shares, "a threshold is played until it can tell, with the same result for any jobs") {
  Golden golden("decided");
  bot("bot.py", "random.random() < 0.75");
  for (int seed = 1; seed <= 4; ++seed) CHECK(check("share: 70%", seed)["passed"] == true);
  CHECK(check("share: 70%", 1, "2") == check("share: 70%"));
  golden.add("a true share of 75%", check("share: 70%")["output"]);
  CHECK(games_in(check("share: 70%, margin: 30%")) < games_in(check("share: 70%")));
  bot("bot.py", "random.random() < 0.55");
  for (int seed = 1; seed <= 4; ++seed) CHECK(check("share: 70%", seed)["passed"] == false);
  golden.add("a true share of 55%", check("share: 70%")["output"]);
  CHECK(games_in(check("share: 70%, repeat: 7")) == 14);
}

TEST_CASE_FIXTURE(Shares,
                  "proportional credit plays on until the mark is steady, and is flagged only past the cap") {
  bot("bot.py", "random.random() < 0.4");
  double change = 0;
  double before = 50;
  for (int seed = 1; seed <= 4; ++seed) {
    const double score = check("share: 80%, credit: proportional", seed)["score"];
    change += std::abs(score - std::exchange(before, score)) / 4;
  }
  CHECK(change < 7.5);

  const auto doubts = [&](const std::string& share) {
    write(
        "rubric.yaml",
        "{game: cakes, languages: python, rules: {cakes: [4, 4, 4, 4, 4, 4, 4, 4, 4, 4]}, tests: [{name: T, "
        "check: score_share, opponents: staff.py, points: 100, credit: proportional, share: " +
            share + "}]}");
    grade();
    return row("ada").contains("attention");
  };
  bot("class/ada.py", "random.random() < 0.03");
  CHECK(!doubts("80%"));
  CHECK(doubts("6%"));
}

TEST_CASE_FIXTURE(Shares,
                  "a folder that was graded on one set keeps to that, until the tests' settings change") {
  bot("bot.py", "random.random() < 0.75");
  check("share: 70%");
  shell("mkdir -p class; cp bot.py class/ada.py");
  grade();
  CHECK(games_in(row("ada")["tests"][0]) > 2);
  query("out/class.db",
        "INSERT INTO sittings SELECT NULL, time, '1.2.0', title, settings, uses_hidden_seed, secret, 1 FROM "
        "sittings");
  for (const char* student : {"bob", "cy"}) {
    shell(std::string("cp bot.py class/") + student + ".py");
    grade();
    CHECK(games_in(row(student)["tests"][0]) == 2);
  }
  check("share: 71%");
  grade();
  CHECK(games_in(row("bob")["tests"][0]) > 2);
}

TEST_CASE_FIXTURE(Shares, "a budget binds the first set, and only cuts the further ones short") {
  bot("bot.py", "time.sleep(0.1) or random.random() < 2");
  CHECK(check("share: 70%, budget: 900ms")["passed"] == true);
  CHECK(check("share: 70%, budget: 150ms")["passed"] == false);
  // It stalls where it would lose.
  bot("bot.py", "random.random() < 0.5 or time.sleep(2)");
  for (int seed = 1; seed <= 6; ++seed) CHECK(check("share: 90%, budget: 1s", seed)["passed"] == false);
}

TEST_CASE_FIXTURE(Shares, "a margin that would have no effect is refused") {
  Golden golden("margins");
  bot("bot.py", "True");
  check("share: 70%");
  for (const std::string keys :
       {"margin: 0.1%", "margin: 5%, repeat: 2", "margin: 5%, credit: proportional"}) {
    write("other.yaml", text::replaced(read("rubric.yaml"), "share: 70%", "share: 70%, " + keys));
    CHECK(golden.add(arena({"check", "bot.py", "--rubric", "other.yaml"})).status == 2);
  }
}

}  // namespace arena::test
