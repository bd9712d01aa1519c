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

struct Student : test::Desk {
  std::string feedback(const std::string& bot, const std::string& keys, const std::string& top = "") const {
    write("my rubric.yaml",
          "game: cakes\nlanguages: [cpp, python]\n" + top + "\ntests: [{name: A, points: 1, " + keys + "}]");
    return arena({"check", bot, "--rubric", "my rubric.yaml"}).out;
  }

  // Runs the one command that the feedback gives.
  std::string follow(const std::string& feedback) const {
    const std::size_t start = feedback.find("  arena ");
    REQUIRE_MESSAGE(start != std::string::npos, feedback);
    const std::string command = feedback.substr(start, feedback.find('\n', start) - start);
    return shell(command, command.starts_with("  arena check") ? 1 : 0).out;
  }

  // A right bot, but for one line at the start of `move`.
  void write_right_bot_with(const std::string& line) const {
    write("bot.py", text::replaced(
                        read_file(test::source_folder() / "tests/python/bots/perfect.py", mebibyte),
                        "def move(self, cakes, last):\n",
                        "def move(self, cakes, last):\n        import random, time\n        " + line + '\n'));
  }
};

}  // namespace

TEST_CASE_FIXTURE(Student, "large_piles finds where a table ends, and says what it covered") {
  test::Golden golden("large-piles");
  for (const int size : {100, 127, 255, 1000, 1995}) {
    write_right_bot_with(fmt::format("if cakes > {}: return 2 if last == 1 else 1", size));
    const std::string told = feedback("bot.py", "check: large_piles, up_to: 2000, seeds: 0");
    CHECK(told == Has{"Score: 0/1"});
    CHECK(follow(told) == Has{"Mistake:"});
  }
  const std::string told = feedback("bot.py", "check: large_piles, up_to: 1995, seeds: 10");
  CHECK(golden.add("a bot that is right up to 1,995", told) == Has{"Score: 1/1"});
}

TEST_CASE_FIXTURE(Student, "large_piles finds a slip in one game of 500, under any seed of the rubric") {
  write_right_bot_with(R"(self.slips = getattr(self, "slips", random.randrange(500) == 0)
        if self.slips: return 2 if last == 1 else 1)");
  for (int seed = 1; seed <= 5; ++seed) {
    const std::string told =
        feedback("bot.py", "check: large_piles, up_to: 40", fmt::format("seed: {}", seed));
    CHECK(told == Has{"Score: 0/1"});
    CHECK(follow(told) == Has{"Mistake:"});
  }
}

TEST_CASE_FIXTURE(Student, "a slow bot is told how its time grows, and nothing of global variables") {
  write_right_bot_with("time.sleep(0.001 * 2.2 ** (cakes - 1))");
  const std::string timed_out = feedback(
      "bot.py", "check: wins_as_chooser, lines_up_to: 12, positions_up_to: 12", "limits: {move: 400ms}");
  CHECK(timed_out == Has{"its time grows"});
  CHECK(timed_out != Has{"global"});

  const std::string over_budget = feedback("bot.py", "check: legal, budget: 20ms");
  CHECK(over_budget == Has{"budget of 20ms"});
  CHECK(follow(over_budget) == Has{"budget of 20ms"});

  write_right_bot_with("time.sleep({1: 0.006, 2: 0.0028, 3: 0.0012}.get(cakes, 9))");
  const std::string hung = feedback("bot.py", "check: legal, lines_up_to: 4, positions_up_to: 4");
  CHECK(hung == Has{"ran out of time"});
  CHECK(hung != Has{"grows"});

  // No one game uses up a pairing's time.
  write_right_bot_with("time.sleep(0.002)");
  const std::string over_pairing = feedback("bot.py", "check: no_faults", "limits: {pairing: 200ms}");
  CHECK(over_pairing == Has{"Played by itself, this game was in time."});
  CHECK(follow(over_pairing) == Has{"Score: 0/1"});
}

TEST_CASE_FIXTURE(Student,
                  "a bot is told that it has no input, no files and no replay, and of its warnings") {
  write("class/ada.cpp", "#include <fstream>\n#include <iostream>\n" + test::cakes_bot(R"(int take = 0;
    if (cakes = 3) std::cin >> take;
    std::ifstream("plan.txt") >> take;
    srand(time(0));)"));
  write("class/cy.cpp", test::cakes_bot(R"(if (!std::freopen("moves.txt", "r", stdin)) return 0;)"));
  write("class/bob.cpp", "#include <iostream>\n#include <random>\n#include <thread>\n" + test::cakes_bot(R"(
    std::cout << std::chrono::system_clock::now().time_since_epoch().count() << std::mt19937(1)() << std::endl;
    const std::time_t start = 0;
    std::cout << std::ctime(&start) << std::thread::hardware_concurrency();)"));
  write("rubric.yaml", "game: cakes\ntests: [{name: A, check: legal, points: 1, positions_up_to: 5}]");
  shell("arena grade rubric.yaml class --out out");
  for (const char* advice :
       {"has no input", R"(looked for "plan.txt")", "It calls time()", "ada.cpp:9:15: warning"})
    CHECK(read("out/feedback/ada.txt") == Has{advice});
  CHECK(read("out/feedback/cy.txt") == Has{R"("moves.txt", which is not among its files)"});
  CHECK(read("out/feedback/bob.txt") != Has{"About your bot"});

  write_right_bot_with("if random.Random(time.time()).random() < 0.5: return 0");
  const std::string fickle = feedback("bot.py", "check: legal, positions_up_to: 9");
  CHECK(fickle == Has{"seeds its chance from the clock"});
  CHECK(fickle != Has{"global"});
}

TEST_CASE_FIXTURE(Student, "a first-year's slips are named") {
  test::Golden golden("slips");
  const std::string bot = test::cakes_bot("");
  write("java.cpp", text::replaced(bot, "firstmove(int) override", "firstMove(int)"));
  write("nosemi.cpp", text::replaced(bot, "};\nARENA", "}\nARENA"));
  write("two/bot.cpp", "int pick(int);\n" + test::cakes_bot("return pick(last);"));
  write("two/pick.cpp", "int pick(int last) { return last == 1 ? 2 : 1; }\n");
  CHECK(feedback("java.cpp", "check: loads") == Has{"It has firstMove"});
  CHECK(feedback("nosemi.cpp", "check: loads") == Has{"semicolon"});
  golden.add("two/bot.cpp, without its helper", feedback("two/bot.cpp", "check: loads"));
  golden.add(arena({"play", "cakes", "perfect"}));
}

TEST_CASE_FIXTURE(Student, "hidden tests take their cases from hidden_seed, which is never shown") {
  const std::string secret = "8f3c91d07be24a65";
  write("class/ada.py", "class Player:\n  def loadout(self, encounter):\n    return []\n");
  const auto grade = [&](const std::string& top) {
    write("rubric.yaml", "game: rpg\nlanguages: python\n" + top + R"(
tests:
- {name: Open, check: legal, points: 1}
- {name: Shut, check: legal, points: 1, visibility: hidden})");
    return shell("arena grade rubric.yaml class --out out --format json");
  };
  const auto output = [](const test::Outcome& graded, int test) {
    return graded.json()["students"][0]["tests"][test]["output"].get<std::string>();
  };
  const test::Outcome missing = grade("");
  CHECK(output(missing, 0) != output(missing, 1));
  for (const char* weak : {"4711", "1234567890123456789", "aaaaaaaaaaaaaaaaaaaa"})
    CHECK(grade(std::string("hidden_seed: ") + weak).err == Has{"easy to guess"});

  const test::Outcome hidden = grade("hidden_seed: " + secret);
  CHECK(hidden.err != Has{"hidden_seed"});
  CHECK(output(hidden, 0) == output(missing, 0));
  CHECK(output(hidden, 1) != output(missing, 1));
  shell("grep -r " + secret + " out", 1);

  write("class/bob.py", read("class/ada.py") + "# Bob's\n");
  write("rubric.yaml",
        read("rubric.yaml") + "\n- {name: Rank, check: class_rank, points: 1, visibility: hidden}");
  shell("arena grade rubric.yaml class --out out");
  const json shown = shell("arena merge out/tournament-* --out copy --format json").json()["seed"];
  CHECK(output(grade("seed: " + shown.dump()), 0) != output(hidden, 1));
}

TEST_CASE_FIXTURE(Student, "bosses_up_to tries each value of each of a boss's numbers") {
  write("rubric.yaml",
        "game: rpg\nlanguages: python\ntests: [{name: A, check: legal, points: 1, cases: 50, "
        "bosses_up_to: {hit_points: 500, damage: 30, armor: 30}}]");
  for (const char* boss : {"hit_points == 499", "damage == 29", "armor == 30"}) {
    write("bot.py", fmt::format("class Player:\n  def loadout(self, encounter):\n"
                                "    return [] if encounter.boss.{} else ['Dagger']\n",
                                boss));
    const std::string told = arena({"check", "bot.py", "--rubric", "rubric.yaml"}).out;
    CHECK(told == Has{"Score: 0/1"});
    CHECK(follow(told) == Has{"Fault (illegal_move)"});
  }
}
