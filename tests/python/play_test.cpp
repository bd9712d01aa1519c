#include <fmt/core.h>

#include "base/text/unicode.hpp"
#include "python/python_desk.hpp"
#include "support/golden.hpp"

namespace arena::test {

TEST_CASE_FIXTURE(PythonDesk, "Python twins of the bundled bots play the same games, move for move" *
                                  test::needs_program("sqlite3")) {
  for (const auto& [game, rules, twins] : {
           std::tuple("cakes", "{}", std::vector{"perfect", "modest"}),
           {"castles",
            "{rounds: 6, values: [4, 1, 7, 7, 2, 9, 3], soldiers: 53}",
            {"uniform", "proportional", "majority", "adaptive"}},
           {"rpg", "{goal: cheapest_win}", {"greedy", "optimal"}},
           {"rpg", "{goal: costliest_loss}", {"greedy", "optimal"}},
           {"dilemma", "{noise: 10}", {"tit_for_tat"}},
       }) {
    for (const std::string twin : twins) {
      CAPTURE(twin);
      std::vector<std::string> games;
      for (const std::string& bot : {twin + ".py", "builtin:" + twin}) {
        fs::remove_all(path() / "run");
        const std::string config =
            "game: {}\nseed: 3\nrepeat: 2\nrules: {}\nlimits: {{move: 2s}}\nbots: [{{name: a, path: '{}'}}, "
            "builtin:random]";
        CHECK(run(fmt::format(fmt::runtime(config), game, rules, bot), {"--out", "run"})["fault_examples"]
                  .empty());
        games.push_back(shell("sqlite3 run/run.db 'SELECT * FROM games'").out);
      }
      CHECK(games[0].size() > 100);
      CHECK(games[0] == games[1]);
    }
  }
}

TEST_CASE_FIXTURE(PythonDesk, "each game has a legal Python starter, and a Python bot with full marks") {
  fs::copy(test::source_folder() / "tests/fixtures/right/castles_habits.py", path());
  for (const auto& [game, right] : {std::pair("cakes", "perfect.py"),
                                    {"castles", "castles_habits.py"},
                                    {"rpg", "optimal.py"},
                                    {"takeaway", "minimax.py"},
                                    {"connect", "minimax.py"},
                                    {"dilemma", "tit_for_tat.py"}}) {
    const std::string shown = game;
    CAPTURE(shown);
    CHECK(arena({"check", right, "--game", game}).out == Has{"Score: 100/100"});
    shell(fmt::format("arena new {0} my_{0} --language python", game));
    const nlohmann::json results =
        arena({"match", fmt::format("my_{}.py", game), "builtin:random", "--format", "json"}).json();
    CHECK(results["game"] == game);
    CHECK(results["fault_examples"].empty());
  }
  CHECK(arena({"check", "minimax.py"}).err == Has{"add --game"});
  const std::string sdk = nlohmann::json::parse(read("pyrightconfig.json"))["extraPaths"][0];
  CHECK(fs::exists(sdk + "/arena/py.typed"));
}

TEST_CASE_FIXTURE(PythonDesk, "a game of one's own needs no Python, whatever its types") {
  shell("arena new game nim && cp -r '" + (source_folder() / "tests/python/kinds").string() + "' .");
  CHECK(arena({"check", "minimax.py", "--game", "nim"}).out == Has{"Score: 100/100"});
  write("echo.py", R"(class Player:
  def move(self, position):
    assert position[:6] == (-2**40, 2**64 - 2, 2**32 - 1, True, "x", ("a", "é")), position
    assert position.pass_ == ((1, 2), ()) and position.cards[1].suit == "hearts"
    assert position.why_illegal(position.random_move()) == ""
    return position.cards[1]
)");
  CHECK(arena({"match", "echo.py", "builtin:random", "--game", "kinds", "--format", "json"})
            .json()["fault_examples"]
            .dump() == "[]");
  write("wrong.py", "class Player:\n  def move(self, position):\n    return ('spades', 1)\n");
  CHECK(arena({"match", "wrong.py", "builtin:random", "--game", "kinds"}).out ==
        Has{R"(returned an answer with the string 'spades', where one of "clubs", "hearts" is needed.)"});
}

TEST_CASE_FIXTURE(Desk,
                  "chance and the order of sets repeat with the seed, in a resumed run and under a token" *
                      test::needs_program("sqlite3")) {
  write(
      "dice.py",
      python_bot(
          R"(return [t for t in (1, 2, 3) if t <= cakes and t != last][pick() % 2 * -1] if cakes != 3 else 1 // 0)",
          "import random\nLOADED = random.random()\nclass Thing: pass\n"
          "def pick(): print(LOADED, list({'a', 'bb', 'c', 'dd', 'e', 'f'})); return random.randrange(9) + "
          "random.Random().randrange(9)\n"));
  const std::string config =
      "game: cakes\nseed: 5\nbots: [dice.py, {name: twin, path: dice.py}, builtin:random]";
  const nlohmann::json results = run(config, {"--out", "one", "--jobs", "1"});
  CHECK(run(config, {"--out", "two", "--jobs", "2"}) == results);
  CHECK(run(config, {"--out", "one", "--resume"}) == results);
  CHECK(run(config, {"--out", "other", "--seed", "6"})["standings"] != results["standings"]);
  const auto printed = [&](const std::string& folder) {
    return shell("sqlite3 " + folder + "/run.db 'SELECT text FROM output ORDER BY game, side, piece'").out;
  };
  CHECK(printed("one") == Has{"'bb'"});
  CHECK(printed("one") == printed("two"));
  const nlohmann::json& fault = results["fault_examples"][0];
  CHECK(arena({"replay", "--bot", "dice.py", "--case", fault["case"]}).out == Has{fault["cause"]});
}

TEST_CASE_FIXTURE(Desk, "the pile goes only to a required parameter, or to one named cakes") {
  const auto check_bot = [&](const std::string& bot) {
    CAPTURE(read(bot));
    CHECK(arena({"match", bot, "builtin:modest", "--rules", "cakes: 7", "--format", "json"})
              .json()["fault_examples"]
              .dump() == "[]");
  };
  for (const auto& [parameters, expected] : {std::pair("name='Ann'", "name == 'Ann'"),
                                             {"pile", "pile == 7"},
                                             {"pile, depth=2", "(pile, depth) == (7, 2)"},
                                             {"cakes=None", "cakes == 7"},
                                             {"depth=2, cakes=0", "(depth, cakes) == (2, 7)"},
                                             {"depth=2, cakes=0, /", "(depth, cakes) == (2, 7)"},
                                             {"*, pile", "pile == 7"},
                                             {"*more, **named", "not more and not named"}}) {
    write("bot.py",
          python_bot("pass") + fmt::format("  def __init__(self, {}): assert {}\n", parameters, expected));
    check_bot("bot.py");
  }
  write("bot.py", python_bot("self.name.upper()", "import dataclasses\n@dataclasses.dataclass\n") +
                      "  name: str = 'Ann'\n");
  check_bot("bot.py");
  write("bot.cpp", R"(#include <arena/sdk.hpp>
struct Quiet : arena::cakes::Player {
  explicit Quiet(bool verbose = false) { if (verbose) throw "it was given the pile"; }
  bool firstmove(int) override { return true; }
  int move(int, int last) override { return last == 1 ? 2 : 1; }
};
ARENA_BOT(Quiet)
)");
  check_bot("bot.cpp");
}

TEST_CASE_FIXTURE(Desk, "a bot brings its own modules, but no classmate's bot") {
  Golden golden("classmate");
  write("class/tables/__init__.py", "from .small import SMALLEST\n");
  write("class/tables/small.py", "SMALLEST = 1\n");
  write("class/ada.py", python_bot("assert tables.SMALLEST == 1", "import os, tables as tables  # hers\n"));
  write("class/bo.py", "from ada import Player\n");
  CHECK(arena({"match", "class/ada.py", "builtin:modest", "--format", "json"})
            .json()["fault_examples"]
            .empty());
  const Outcome borrowed = arena({"match", "class/bo.py", "builtin:modest", "--seed", "1"});
  golden.add(borrowed);

  // As an old editor on Windows saves it, and under the name of a module that it uses.
  write("folder/random.py", "# caf\xE9\r\nimport random\r\n" + python_bot("random.choice('e')"));
  write("folder/venv/lib/other.py", "class Player: pass\n");
  CHECK(arena({"match", "folder", "builtin:modest", "--format", "json"}).json()["fault_examples"].dump() ==
        "[]");
}

TEST_CASE_FIXTURE(Desk, "a bot's modules are found in each way that Python finds them") {
  for (const auto& [file, imports] : {
           std::pair("pack/player.py", "from .helper import ONE\nfrom ..lib import table\n"),
           {"pack/__init__.py", "from . import helper\n"},
           {"pack/player.py", "from pack.helper import ONE\n"},
           {"bot.py",
            "import pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).resolve().parent / 'lib'))\n"
            "import table\n"},
           {"statistics.py", "from statistics import mean\n"},
       }) {
    fs::remove_all(path() / "bot");
    write("bot/project/pack/helper.py", "ONE = 1\n");
    write("bot/project/lib/table.py", "");
    write(std::string("bot/project/") + file, python_bot("pass", imports));
    CHECK(arena({"match", "bot", "builtin:modest", "--format", "json"}).json()["fault_examples"].dump() ==
          "[]");
  }
}

TEST_CASE_FIXTURE(Desk, "a Player that cannot play is no rival to the bot") {
  const auto faults = [&](const std::string& bot) {
    return arena({"match", bot, "builtin:modest", "--format", "json"}).json()["fault_examples"].dump();
  };
  for (const std::string other :
       {"import enum\nclass Player(enum.Enum):\n  ME = 1\n",
        "'''\nclass Player:\n  def move(self): pass\n'''\n", "Player = int\n", "class PlayerStats(:\n",
        "if __name__ == '__main__':\n  Player = bot.Player\n",
        "from dataclasses import dataclass\n@dataclass\nclass Player:\n  name: str\n"}) {
    CAPTURE(other);
    write("bot/sides.py", other);
    write("bot/bot.py", python_bot("pass"));
    CHECK(faults("bot") == "[]");
    if (other == "class PlayerStats(:\n") continue;
    write("bot/bot.py", python_bot("pass", "if True: from \\\n  sides import *\n"));
    CHECK(faults("bot/bot.py") == "[]");
  }
  for (const std::string rival :
       {"from engine import Base\nclass Player(Base): pass\n", "if True:\n  Player = Mine\n",
        "class Player(:\n", "class Player:\n  def first_move(self): pass\n"}) {
    write("bot/bot.py", python_bot("pass"));
    write("bot/sides.py", rival);
    CHECK(faults("bot") == Has{"each of bot.py, sides.py"});
  }
}

TEST_CASE_FIXTURE(Desk, "Python reads a file by its coding line") {
  for (const std::string start :
       {"# -*- coding: cp1251 -*-\n\xEA\xF3\xF7\xE0 = ord('\xE0') - 0x430\nZERO = \xEA\xF3\xF7\xE0\n",
        "# coding: shift_jis\r\n# \x95\\\r\nZERO = ord(\"\x95\\\") - 0x8868\r\n"}) {
    write("bot/zero.py", start);
    write("bot/bot.py", python_bot("assert ZERO == 0", start + "import zero\n"));
    for (const char* bot : {"bot", "bot/bot.py"})
      CHECK(arena({"match", bot, "builtin:modest", "--format", "json"}).json()["fault_examples"].dump() ==
            "[]");
  }
}

TEST_CASE_FIXTURE(Desk, "a file that does not say its encoding plays only if no letter of its code is lost") {
  Golden golden("encodings");
  const auto check = [&](const std::string& bytes) {
    write("bot.py", bytes);
    return golden.add(arena({"match", "bot.py", "builtin:modest", "--seed", "1"}));
  };
  write("bot.py", python_bot("pass", "# Jos\xE9\n"));
  CHECK(arena({"match", "bot.py", "builtin:modest", "--format", "json"}).json()["fault_examples"].empty());
  for (const char* code : {"# Jos\xE9\nSWORD = '\xE9p\xE9\x65'\n", "a\xF1o = 1\n"}) {
    const Outcome outcome = check(python_bot("pass", code));
    CHECK(outcome.out + outcome.err == Has{"UTF-8"});
  }
  const Outcome wide = check(text::encode(python_bot("pass"), {"UTF-16LE", false}));
  CHECK(wide.out + wide.err == Has{"UTF-16"});
}

TEST_CASE_FIXTURE(Desk, "of a folder's files, none is silently taken for the bot") {
  Golden golden("which-file");
  const auto match = [&] { return arena({"match", "bot", "builtin:modest", "--seed", "1"}); };
  write("bot/a_helper.py", "");
  write("bot/mine.py", "class MyPlayer: pass\n");
  golden.add("no Player", match().out);
  write("bot/mine.py", python_bot("pass"));
  write("bot/old.py", python_bot("pass", "import mine\n"));
  golden.add("one Player imports the other", match().err);
  write("bot/mine.py", python_bot("import old"));
  golden.add("each imports the other", match().out);
}

}  // namespace arena::test
