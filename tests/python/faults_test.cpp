// A first-year student's mistakes, each in plain words.
#include "python/python_desk.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

nlohmann::json first_fault(const Desk& desk, const std::string& source, const std::string& game = "cakes") {
  desk.write("bot.py", source);
  const nlohmann::json results = desk.arena({"match", "bot.py", "builtin:random", "--game", game, "--format",
                                             "json", "--limits", "move: 2s"})
                                     .json();
  REQUIRE_MESSAGE(results["fault_examples"].size() == 1, source, results.dump());
  return results["fault_examples"][0];
}

}  // namespace

TEST_CASE_FIXTURE(Desk, "each usual mistake has its kind and its words") {
  Golden golden("mistakes");
  golden.mask(R"((its calls went )[\d,]+)", "$1<depth>");
  const std::string castles = "class Player:\n  def allocation(self, battle):\n    return ";
  const std::string rpg = "class Player:\n  def loadout(self, encounter):\n    return ";
  for (const auto& [source, kind, game] : std::vector<std::array<std::string, 3>>{
           {python_bot("return"), "illegal_move", "cakes"},
           {python_bot("return '2'"), "illegal_move", "cakes"},
           {python_bot("return 4 / 2"), "illegal_move", "cakes"},
           {python_bot("return 2**32 + 1"), "illegal_move", "cakes"},
           {python_bot("return 7"), "illegal_move", "cakes"},
           {python_bot("return int(input('take? '))"), "exception", "cakes"},
           {python_bot("return self.move(cakes, last)"), "exception", "cakes"},
           {python_bot("exit()"), "exit", "cakes"},
           {python_bot("pass", "import numpy\n"), "exception", "cakes"},
           {python_bot("if cakes = 3: pass"), "build_error", "cakes"},
           {"class Player:\n  def first_move(self, cakes): pass\n  def move(self, cakes, last): pass\n",
            "load_error", "cakes"},
           {"class Player:\n  def firstmove(self, cakes): pass\n  def move(cakes, last): pass\n",
            "load_error", "cakes"},
           {python_bot("print 'x'"), "build_error", "cakes"},
           {python_bot("open('table.txt')"), "exception", "cakes"},
           {"class Player: pass\ndef firstmove(self, cakes): pass\n", "load_error", "cakes"},
           {"class player: pass\n", "load_error", "cakes"},
           {python_bot("pass") + "  def __init__(self, a, b): pass\n", "load_error", "cakes"},
           {castles + "[100 / 10] * 10", "illegal_move", "castles"},
           {castles + "[0] * 100000", "illegal_move", "castles"},
           {rpg + "'Dagger'", "illegal_move", "rpg"},
           {rpg + "encounter.shop[:1]", "illegal_move", "rpg"}}) {
    const nlohmann::json fault = first_fault(*this, source, game);
    CAPTURE(fault);
    const std::string cause = golden.add(source, fault["cause"]);
    if (kind != "illegal_move" && kind != "load_error")
      CHECK(cause == Has{source.starts_with("import") ? "bot.py, line 1" : "bot.py, line 5"});
    CHECK(cause.find("?.") == std::string::npos);
    CHECK(fault["kind"] == kind);
  }
}

TEST_CASE_FIXTURE(Desk, "a traceback has only the student's frames, after what they printed") {
  write("helper.py", "import random\ndef pick():\n  return random.choice([])\n");
  const nlohmann::json fault =
      first_fault(*this, python_bot("print('thinking'); helper.pick()", "import helper\n"));
  CHECK(fault["output"].get<std::string>() ==
        Has{"thinking\nTraceback (most recent call last):\n"
            "  File \"bot.py\", line 6, in move\n    print('thinking'); helper.pick()\n"
            "  File \"helper.py\", line 3, in pick\n    return random.choice([])\nIndexError: "});
  CHECK(fault["cause"].get<std::string>() == Has{"raised IndexError in helper.py, line 3"});

  write("bot.py", python_bot("return (1"));
  const Outcome checked = arena({"check", "bot.py", "--format", "json"});
  CHECK(checked.json()["students"][0]["status"] == "build_error");
  CHECK(checked.out == Has{"return (1"});
}

TEST_CASE_FIXTURE(Desk, "breakpoint() stops under --debug, and does no harm elsewhere") {
  const std::string token =
      first_fault(*this, python_bot("secret = 6 * 7; breakpoint(); secret += 1; return 9"))["case"];
  const Outcome debugged =
      arena({"replay", "--bot", "bot.py", "--case", token, "--debug"}, "p 'it is', secret\nlist\ncontinue\n");
  CHECK(debugged.err == Has{"('it is', 4"});
  CHECK(debugged.err == Has{"def firstmove(self, cakes):"});
  CHECK(debugged.out == Has{"took 9 cakes"});
}

TEST_CASE_FIXTURE(Desk, "the debugger shows the bot's own lines, and no other file's") {
  const std::string token = first_fault(*this, python_bot("return 9"))["case"];
  write("newer/bot.py", python_bot("breakpoint(); take = 2 if last == 1 else 1"));
  const auto debug = [&](const std::string& typed) {
    return arena({"replay", "--bot", "newer/bot.py", "--case", token, "--debug"}, typed);
  };
  const std::string shown = debug("list\nwhere\nnext\nnext\nnext\nnext\n").err;
  CHECK(shown == Has{"take = 2 if last == 1 else 1"});
  CHECK(shown.find("arena_host") == std::string::npos);
  CHECK(debug("quit\n").out == Has{"was ended from the debugger"});
}

TEST_CASE_FIXTURE(Desk, "without Python, C++ works and no Python bot is blamed") {
  environment.back() = "ARENA_PYTHON=/bin/false";
  write("class/ada.py", python_bot("pass"));
  write("class/bo.cpp", cakes_bot(""));
  write("rubric.yaml",
        "game: cakes\nlanguages: [cpp, python]\ntests: [{name: Loads, check: loads, points: 1}]");
  const Outcome graded = arena({"grade", "rubric.yaml", "class", "--format", "csv"});
  CHECK(graded.status == 3);
  CHECK(graded.out == Has{"ada,ada,arena_error,,1"});
  CHECK(graded.out == Has{"bo,bo,graded,1,1"});
  const Outcome matched = arena({"match", "class/ada.py", "builtin:perfect"});
  CHECK(matched.status == 3);
  CHECK(matched.err == Has{"Install the package python3"});
  CHECK(arena({"doctor", "--format", "json"}).json()["python"].is_null());
}

}  // namespace arena::test
