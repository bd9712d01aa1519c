#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/parallel.hpp"
#include "base/text/words.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Desk;
using test::Has;

namespace {

struct Error {
  const char* code;  // one line; `three` is 3, which the compiler cannot know
  const char* words;
};

constexpr std::array run_time_errors{
    Error{"std::vector<int> v(3); v[three] = 1;", "an index that is outside the vector"},
    Error{"std::vector<bool> v(3); v[three] = true;", "an index that is outside the vector"},
    Error{"std::vector<int> v; sink = v.empty() ? v.back() : 0;", "an element of an empty vector"},
    Error{"std::string s = \"ab\"; sink = s[three];", "an index that is outside the string"},
    Error{"std::array<int, 3> a{}; sink = a[three];", "an index that is outside the array"},
    Error{"int a[3] = {}; sink = a[-three];", "the index -3, which is outside an array"},
    Error{"sink = three * 1000000000;", "3 * 1000000000 does not fit in the type 'int'"},
    Error{"sink = 1 / (three - 3);", "divided by zero"},
    Error{"int* p = three ? nullptr : &three; sink = *p;", "null pointer"},
    Error{"[](int n) -> int { if (n == 0) return 1; }(three);", "without a return"},
    Error{"sink = std::vector<int>(3).at(three);", "std::out_of_range"}};

constexpr int first_error_line = 8;
constexpr int first_error_hit_points = 1000;  // which no generated encounter has

// The player's hit points choose the error, so that one build serves for all.
std::string erring_bot() {
  std::string source = R"(#include <arena/sdk.hpp>
#include <array>
using namespace arena::rpg;
volatile int sink;
struct Bot : Player {
  Loadout loadout(const Encounter& encounter) override {
    int three = encounter.hit_points > 0 ? 3 : 0;
)";
  int hit_points = first_error_hit_points;
  for (const Error& error : run_time_errors)
    source += fmt::format("    if (encounter.hit_points == {}) {{ {} }}\n", hit_points++, error.code);
  return source + "    return {\"Dagger\"};\n  }\n};\nARENA_BOT(Bot)\n";
}

json check_for_errors(const Desk& desk, const std::string& bot, const std::string& keys = "") {
  desk.write("rubric.yaml",
             "game: cakes\nlanguages: [cpp, python]\nlimits: {move: 20ms}\ntests: [{name: A, points: 1, "
             "check: no_undefined_behaviour, lines_up_to: 6, positions_up_to: 12" +
                 keys + "}]");
  return desk.arena({"check", bot, "--rubric", "rubric.yaml", "--format", "json"})
      .json()["students"][0]["tests"][0];
}

}  // namespace

TEST_CASE_FIXTURE(Desk,
                  "each kind of undefined behaviour costs its points, with its line, under any compiler") {
  write("bot.cpp", erring_bot());
  std::string rubric = "game: rpg\ntests:\n";
  for (int i = 0; i <= std::ssize(run_time_errors); ++i) {
    rubric += fmt::format(
        "- {{name: T{}, check: no_undefined_behaviour, points: 1, cases: 50, rules: {{hit_points: {}}}}}\n",
        i, first_error_hit_points + i);
  }
  write("rubric.yaml", rubric);
  for (const std::string& compiler : test::those_installed({"g++", "clang++", test::old_compiler()})) {
    INFO(compiler);
    environment.insert(environment.begin(), "ARENA_CXX=" + compiler);
    const json tests = arena({"check", "bot.cpp", "--rubric", "rubric.yaml", "--format", "json"})
                           .json()["students"][0]["tests"];
    for (std::size_t i = 0; i < run_time_errors.size(); ++i) {
      const std::string output = tests[i]["output"];
      const Has line{fmt::format("  at bot.cpp:{}: if (encounter", first_error_line + i)};
      CHECK(tests[i]["score"] == 0);
      CHECK(output == Has{run_time_errors[i].words});
      CHECK(output == line);
      CHECK(output != Has{"arena/"});
      if (compiler == "g++") CHECK(shell(output.substr(output.find("arena replay"))).out == line);
    }
    CHECK(tests.back()["score"] == 1);
    environment.erase(environment.begin());
  }
}

TEST_CASE_FIXTURE(Desk, "what only the build with checks dislikes costs nothing") {
  // Without the optimiser, `most` needs a definition and the loop takes longer than a move may.
  write("lean.cpp", test::cakes_bot("unsigned sum = 0; for (int i = 0; i < 30000000; ++i) sum += 1;\n"
                                    "if (std::min(most, cakes) + (sum << 31) == 0) return 9;",
                                    "static const int most = 3;"));
  CHECK(check_for_errors(*this, "lean.cpp", ", budget: 5s")["score"] == 1);

  write("weak.cpp", test::cakes_bot("if (cakes == 11) return 7;"));
  const json weak = check_for_errors(*this, "weak.cpp");
  CHECK(weak["score"] == 1);
  CHECK(weak["output"].get<std::string>() == Has{"ended early, at an illegal move"});
}

TEST_CASE_FIXTURE(Desk, "a hang does not hide an error on one core that shows on two") {
  write("bot.py", test::python_bot("while cakes == 8 and last == 0: pass\n    assert cakes != 11"));
  CHECK(check_for_errors(*this, "bot.py")["score"] == 0);
  program.insert(program.begin(), {"/usr/bin/taskset", "-c", std::to_string(allowed_cores().front())});
  CHECK(check_for_errors(*this, "bot.py")["score"] == 0);
}

TEST_CASE_FIXTURE(Desk, "a Python bot is held to its own checks, and to large piles only if they are named") {
  test::Golden golden("python");
  write("bot.py", test::python_bot("([0] * 101)[cakes]"));
  CHECK(check_for_errors(*this, "bot.py")["score"] == 1);
  const json large = check_for_errors(*this, "bot.py", ", up_to: 200");
  CHECK(large["score"] == 0);
  CHECK(golden.add("a list of 101, with piles up to 200", large["output"]) == Has{"bot.py, line 5"});

  write("bot.py", test::python_bot("dive(cakes)", "def dive(cakes):\n  return cakes and dive(cakes - 1)\n"));
  const json deep = check_for_errors(*this, "bot.py", ", up_to: 2000");
  CHECK(deep["score"] == 0);
  CHECK(deep["output"].get<std::string>() == Has{"ran out of stack"});
}

TEST_CASE_FIXTURE(Desk, "a crash names only the student's own lines, wherever it is told") {
  write("class/ada/dive.h",
        "inline int dive(volatile int* depth) {\n  volatile int next = *depth + 1; return dive(&next) + "
        "next;\n}\n");
  write("class/ada/bot.cpp",
        "#include \"dive.h\"\n" + test::cakes_bot("if (cakes == 3) return dive(&cakes);"));
  write("rubric.yaml", "game: cakes\ntests: [{name: A, check: legal, points: 1, positions_up_to: 5}]");
  shell("arena grade rubric.yaml class --out out");
  const std::string feedback = read("out/feedback/ada.txt");
  const std::size_t command = feedback.find("arena replay");
  const json run = arena({"match", "class/ada", "builtin:perfect", "--rules", "cakes: 3", "--out", "run",
                          "--format", "json"})
                       .json();
  CHECK(run["fault_examples"][0]["at"] == "dive.h:2");
  for (const std::string& account :
       {feedback, arena({"check", "class/ada", "--rubric", "rubric.yaml"}).out,
        shell("cd class/ada; " + feedback.substr(command, feedback.find('\n', command) - command)).out,
        arena({"replay", "run", run["fault_examples"][0]["game_id"].dump()}).out}) {
    CHECK(account == Has{"stack overflow"});
    CHECK(account == Has{"at dive.h:2: volatile int next"});
    CHECK(text::lines(account).size() < 30);
  }
}
