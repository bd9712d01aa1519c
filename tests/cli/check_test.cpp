// What `arena check` shows a student.
#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {
namespace {

struct Student : Desk {
  Student() {
    write("legal.yaml",
          "game: cakes\nlanguages: [cpp, python]\ntests: [{name: Legal, check: legal, positions_up_to: 2, "
          "lines_up_to: 2, points: 1}]");
  }

  // What is said of the failure to look at first, in one line.
  std::string first_failure(const std::string& file, const std::string& source,
                            const std::string& rubric = "legal.yaml") const {
    write(file, source);
    const std::string said = unwrapped(arena({"check", file, "--rubric", rubric}).out);
    const std::size_t start = said.find("Look first at");
    REQUIRE_MESSAGE(start != std::string::npos, said);
    return said.substr(start);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Student,
                  "a terminal shows progress and each result as it comes, also before an interruption" *
                      needs_program("script")) {
  write("slow.py",
        python_bot("end = time.time() + 0.05\n    while time.time() < end: pass", "import time\n"));
  const std::string seen = shell(R"(
    script -qfc 'echo $$ > pid; stty cols 80 rows 24; exec arena check slow.py' seen > /dev/null &
    until grep -qs 'Test 2 of 6, .*moves of up to' seen; do sleep 0.1; kill -0 $!; done
    xargs kill < pid; wait; cat seen)")
                               .out;
  CHECK(seen == Has{"Builds and loads: 10/10"});
  CHECK(seen == Has{"Never makes an illegal move"});
  CHECK(seen == Has{"The tests are slow because your bot is"});
  CHECK(seen != Has{"Score:"});
}

TEST_CASE_FIXTURE(
    Student, "the last screen has the simplest failure and its command, and the method is out of the way") {
  arena({"new", "cakes", "bot"});
  const std::string said = arena({"check", "bot.cpp"}).out;
  const std::vector<std::string_view> lines = text::lines(said);
  for (const std::string_view line : lines)
    CHECK_MESSAGE((line.size() <= 80 || line == Has{"arena replay --bot"}), line);
  const auto look = std::ranges::find(lines, R"(Look first at "Wins whenever it may choose":)");
  REQUIRE(look != lines.end());
  CHECK(lines.end() - look < 12);
  CHECK(look[1] == Has{"A pile of 2 cakes"});
  CHECK(shell(std::string(lines.back())).out == Has{"firstmove(2) should give false"});
  CHECK(said.find("What was tried") < said.find("Score:"));
  CHECK(said.rfind("FAIL") < said.find("What was tried"));
}

TEST_CASE_FIXTURE(Student, "--test runs one test, by a part of its name") {
  const nlohmann::json tests = arena({"check", "builtin:modest", "--test", "ILLEGAL", "--format", "json"})
                                   .json()["students"][0]["tests"];
  REQUIRE(tests.size() == 1);
  CHECK(tests[0]["name"] == "Never makes an illegal move");
  const Outcome unclear = arena({"check", "builtin:modest", "--test", "never"});
  CHECK(unclear.status == 2);
  CHECK(unclear.err == Has{"fits several tests"});
  write("secret.yaml",
        "game: cakes\nhidden_seed: 3f9a1c77b2e04d58\ntests: [{name: Open, check: loads, points: 1}, {name: "
        "Secret, check: loads, points: 1, visibility: hidden}]");
  CHECK(arena({"check", "builtin:modest", "--rubric", "secret.yaml", "--test", "secret"}).err ==
        Has{"fits no test that you can run. Choose from:\n  Open\n"});
}

TEST_CASE_FIXTURE(Student, "time-outs and forbidden calls have the student's line, in both languages") {
  CHECK(first_failure("loop.cpp", cakes_bot("for (volatile int i = 0; i < 3;) {}")) ==
        Has{"stopped at loop.cpp:6: for (volatile"});
  CHECK(first_failure("loop.py", python_bot("while cakes > 0: pass")) ==
        Has{"stopped at loop.py:5: while cakes > 0: pass"});
  CHECK(first_failure("nap.py", python_bot("time.sleep(50)", "import time\n")) ==
        Has{"stopped at nap.py:6: time.sleep(50)"});
  CHECK(first_failure("clear.cpp", cakes_bot(R"(if (system("true")) return 1;)")) ==
        Has{"start a process, which is forbidden. in: move(cakes=1, last=0) at clear.cpp:6: if (system"});
  CHECK(first_failure("two.cpp", "#include <thread>\n" + cakes_bot("std::thread([] {}).join();")) ==
        Has{"start a thread, which is forbidden. in: move(cakes=1, last=0) at two.cpp:7"});
  CHECK(first_failure("clear.py", python_bot("redraw()", "import os\ndef redraw(): os.system('true')\n")) ==
        Has{"at clear.py:2: def redraw(): os.system('true') called from clear.py:7: redraw()"});
  const std::string asking = first_failure(
      "ask.py", python_bot("pass", "while True:\n  try: pile = int(input())\n  except Exception: pass\n"));
  CHECK(asking == Has{"a bot has no input"});
  CHECK(asking == Has{"stopped at ask.py:"});
}

TEST_CASE_FIXTURE(Student, "the test of undefined behaviour claims only what it has checked") {
  write("checked.yaml",
        "game: cakes\ntests: [{name: Sound, check: no_undefined_behaviour, positions_up_to: 3, lines_up_to: "
        "3, points: 1}]");
  write("unset.cpp", cakes_bot("turns++;", "unsigned turns; Bot() {}"));
  const std::string passed = unwrapped(arena({"check", "unset.cpp", "--rubric", "checked.yaml"}).out);
  CHECK(passed ==
        Has{"do not look for use after delete, bad pointers or variables that were given no value"});
  CHECK(passed == Has{"--sanitize"});
  write("at.cpp", cakes_bot("std::vector<int>(1).at(2);"));
  const std::string thrown = unwrapped(arena({"check", "at.cpp", "--rubric", "checked.yaml"}).out);
  CHECK(thrown == Has{"did not catch an exception"});
  CHECK(thrown != Has{"undefined"});
}

TEST_CASE_FIXTURE(Student, "a test that a wrong choice fails says so in its name") {
  const nlohmann::json tests = arena({"check", "builtin:modest", "--test", "gives a win", "--format", "json"})
                                   .json()["students"][0]["tests"];
  CHECK(tests[0]["name"] == "Never gives a win away, by a move or by its choice");
  CHECK(tests[0]["output"].get<std::string>() == Has{"firstmove(1) should give false"});
}

TEST_CASE_FIXTURE(Student, "a missed firstmove is blamed only if the bot works with it") {
  const std::string lazy =
      "class Player:\n  def firstmove(self, cakes):\n    self.take = 1\n    return True\n  def move(self, "
      "cakes, last):\n    return ";
  CHECK(first_failure("lazy.py", lazy + "self.take\n") ==
        Has{"It works after firstmove(cakes=1), but that is not called in every game"});
  CHECK(first_failure("typo.py", lazy + "self.tak\n") != Has{"firstmove("});
}

TEST_CASE_FIXTURE(Student, "slips around the bot get their cause and the remedy") {
  CHECK(first_failure("long.cpp", "#define int long long\n" + cakes_bot("")) ==
        Has{"Remove `#define int ...`"});
  CHECK(first_failure("turtle_bot.py", python_bot("pass", "import turtle\n")) == Has{"a bot has no screen"});
  write("connect.yaml",
        "game: connect\nlanguages: python\ntests: [{name: Legal, check: no_faults, points: 1}]");
  CHECK(first_failure("column.py", "class Player:\n  def move(self, position): return 4\n", "connect.yaml") ==
        Has{"return one of position.moves()"});
  for (const auto& [file, remedy] : {std::pair("bot.ipynb", "notebook"), {"bot.py.txt", "bot.py"}}) {
    write(file, python_bot("pass"));
    const std::string said = arena({"check", file}).err;
    CHECK(said.substr(said.find(file) + 7) == Has{remedy});
    CHECK(said != Has{"plans"});
  }
}

TEST_CASE_FIXTURE(Student, "a beginner's slip is named before the words of the compiler or of Python") {
  const std::string player =
      "class Player:\n  def _init_(self): self.take = 1\n  def firstmove(self, cakes): return True\n";
  const std::string dangling = "const std::vector<int>& all() { std::vector<int> own{1}; return own; }";
  for (const auto& [file, source, cause] : std::vector<std::array<std::string, 3>>{
           {"brace.cpp", cakes_bot("if (cakes > 1) {"), "did not compile. A } is missing"},
           {"semicolon.cpp", cakes_bot("int take = 1"), "did not compile. A ; may be missing"},
           {"const.cpp", cakes_bot("const int take = 1; take = 2;"),
            "did not compile. It changes something that is const"},
           {"private.cpp", cakes_bot("", "private: Bot() {} public:"),
            "did not compile. Your bot needs a public constructor"},
           {"dangling.cpp", cakes_bot("if (all()[0] == 7) return 7;", dangling),
            "warned of that line: | dangling.cpp:"},
           {"init.py", player + "  def move(self, cakes, last): return self.take\n",
            "has _init_, but a constructor is spelt __init__"},
           {"nested.py",
            "class Player:\n  def firstmove(self, cakes):\n    def move(self, cakes, last): return 1\n",
            "line 3 stands inside firstmove"},
           {"uncalled.py", python_bot("return self.firstmove[0]"), "write () after its name"},
           {"frozen.py", python_bot("'abc'[cakes] = 1"), "cannot be changed"}})
    CHECK(first_failure(file, source) == Has{cause});
  for (const char* slip : {"frozen", "frozn.py"})
    CHECK(arena({"check", slip}).err == Has{"did you mean frozen.py?"});
}

TEST_CASE_FIXTURE(Student, "a folder's untouched starter is passed over, by the printed command too") {
  arena({"new", "cakes", "bot"});
  shell("mkdir mine; mv bot.cpp mine");
  write("mine/bot.py", python_bot("return 7"));
  const std::string said = arena({"check", "mine", "--test", "illegal"}).out;
  CHECK(shell(std::string(text::lines(said).back())).out == Has{"took 7 cakes"});
}

TEST_CASE_FIXTURE(Student, "a slow search in a large game is not told to keep a table") {
  write("four.yaml",
        "game: connect\nlanguages: python\nlimits: {move: 200ms}\ntests: [{name: Legal, check: no_faults, "
        "points: 1}]");
  write("deep.py",
        "import time\nclass Player:\n  game = 'connect'\n  wait = 0.003\n  def move(self, position):\n    "
        "self.wait *= 3\n"
        "    end = time.time() + self.wait\n    while time.time() < end: pass\n    return "
        "position.moves()[int(self.wait * 1e4) % 5]\n");
  const std::string said = unwrapped(arena({"check", "deep.py", "--rubric", "four.yaml"}).out);
  CHECK(said == Has{"It can ask time_left() when to stop"});
  CHECK(said != Has{"table"});
}

}  // namespace arena::test
