// A first-year student's mistakes, each in plain words.
#include "python/python_desk.hpp"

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
  const std::string castles = "class Player:\n  def allocation(self, battle):\n    return ";
  const std::string rpg = "class Player:\n  def loadout(self, encounter):\n    return ";
  const std::vector<std::array<std::string, 4>> cases{
      {python_bot("return"), "illegal_move",
       "returned None, where a whole number is needed. A method gives None when", "cakes"},
      {python_bot("return '2'"), "illegal_move",
       "returned the string '2', where a whole number is needed. Leave out the quotes.", "cakes"},
      {python_bot("return 4 / 2"), "illegal_move",
       "returned the float 2.0, where a whole number is needed. Divide with //", "cakes"},
      {python_bot("return 2**32 + 1"), "illegal_move",
       "where a number from -2,147,483,648 to 2,147,483,647 is needed", "cakes"},
      {python_bot("return 7"), "illegal_move", "took 7 cakes", "cakes"},
      {python_bot("return int(input('take? '))"), "exception",
       "asked for input in bot.py, line 5, but a bot has no keyboard", "cakes"},
      {python_bot("return self.move(cakes, last)"), "exception",
       "raised RecursionError in bot.py, line 5: its calls went 9", "cakes"},
      {python_bot("exit()"), "exit", "called exit() in bot.py, line 5", "cakes"},
      {python_bot("pass", "import numpy\n"), "exception", "line 1: the module numpy is not available",
       "cakes"},
      {python_bot("if cakes = 3: pass"), "build_error", "has a syntax error in bot.py, line 5", "cakes"},
      {"class Player:\n  def first_move(self, cakes): pass\n  def move(self, cakes, last): pass\n",
       "load_error",
       "no method firstmove, which cakes needs: def firstmove(self, cakes). It has first_move; is that "
       "misspelt?",
       "cakes"},
      {"class Player:\n  def firstmove(self, cakes): pass\n  def move(cakes, last): pass\n", "load_error",
       "Write: def move(self, cakes, last).", "cakes"},
      {python_bot("print 'x'"), "build_error", "Did you mean print(...)?", "cakes"},
      {python_bot("open('table.txt')"), "exception", "'table.txt'. A bot cannot use files", "cakes"},
      {"class Player: pass\ndef firstmove(self, cakes): pass\n", "load_error",
       "The function firstmove stands outside the class; indent it.", "cakes"},
      {"class player: pass\n", "load_error", "bot.py has no class Player. It has player;", "cakes"},
      {python_bot("pass") + "  def __init__(self, a, b): pass\n", "load_error",
       "its __init__ must take only (self), or (self, cakes).", "cakes"},
      {castles + "[100 / 10] * 10", "illegal_move", "returned an answer with the float 10.0", "castles"},
      {castles + "[0] * 100000", "illegal_move", "far longer than any legal one", "castles"},
      {rpg + "'Dagger'", "illegal_move", "returned the string 'Dagger', where a list of names is needed.",
       "rpg"},
      {rpg + "encounter.shop[:1]", "illegal_move", "a value of type Item, where an item's name is needed",
       "rpg"},
  };
  for (const auto& [source, kind, words, game] : cases) {
    const nlohmann::json fault = first_fault(*this, source, game);
    CAPTURE(fault);
    CHECK(fault["cause"].get<std::string>() == Has{words});
    CHECK(fault["cause"].get<std::string>().find("?.") == std::string::npos);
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
