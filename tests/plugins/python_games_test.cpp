#include "base/text/words.hpp"
#include "plugins/game_desk.hpp"
#include "support/golden.hpp"

using arena::test::GameDesk;
using arena::test::Golden;
using arena::test::Has;
using nlohmann::json;

namespace {

const std::string solver_of_words = R"(from words import ALLOWED
class Player:
  def move(self, position):
    return ALLOWED[len(position.tried)]
)";

}  // namespace

TEST_CASE_FIXTURE(GameDesk, "every kind of field reaches a bot in both languages, and comes back in a move") {
  write("kinds/kinds.py", R"(from dataclasses import dataclass
from enum import Enum
from typing import Literal
from arena.game import UInt64

class Suit(Enum):
    CLUBS = "c"
    HEARTS = "h"

@dataclass(frozen=True)
class Cargo:
    suits: frozenset[Suit]
    prices: dict[str, float]
    pair: tuple[int, str]
    way: Literal["in", "out"]
    default: UInt64
    rows: list[tuple[bool | None, ...]]

@dataclass(frozen=True)
class Position:
    game = "kinds"
    cargo: Cargo

    def moves(self) -> list[Cargo | int | None]:
        return [self.cargo, 7, None]
)");
  write("kinds/game.py", R"(from kinds import *
players = 1
CARGO = Cargo(frozenset(Suit), {"é": 0.1}, (-1, ""), "out", 2**64 - 1, [(), (None, True)])
def referee(opening, table):
    return int(table.ask(0, Position(CARGO)) == CARGO)
)");
  write("echo.py", "class Player:\n  def move(self, position):\n    return position.cargo\n");
  write("mirror.cpp",
        arena::test::plugin_bot("kinds", "kinds_game",
                                "if (position.cargo.default_ + 1 != 0) throw 1;\nreturn position.cargo;"));
  for (const json& one : json(run("{game: kinds, repeat: 1, bots: [echo.py, mirror.cpp]}")["standings"]))
    CHECK(one["points"] == 1);
}

TEST_CASE_FIXTURE(GameDesk, "a handout has what playing takes, and no check or data of a hidden test") {
  write("bot.py", solver_of_words);
  shell("arena handout words/rubric.yaml -o handout");
  shell("! grep -rl -e marmoset -e no_repeats handout && ! find handout | grep exam");
  const json own =
      json::parse(shell("cd handout; arena check ../bot.py --rubric rubric.yaml --format json").out);
  CHECK(own["students"][0]["score"] == 1);

  shell("mkdir class; cp bot.py class/ada.py");
  CHECK(arena({"grade", "words/rubric.yaml", "class", "--out", "marks", "--format", "json"})
            .json()["students"][0]["score"] == 7);
  const auto hash_in = [&](const char* folder) {
    return arena({"match", "bot.py", "builtin:random", "--game", folder, "--format", "json"})
        .json()["game_hash"];
  };
  CHECK(hash_in("handout/game") == hash_in("words"));
}

TEST_CASE_FIXTURE(GameDesk, "no way of writing a game gives its secrets to a handout") {
  const std::string whole = read("words/game.py");
  write("words/lib/__init__.py", "");
  write("words/lib/grading.py", "TRAP = 'marmoset'");
  write("words/data/exam.txt", "okapi\ntapir\nzebra\n");
  for (const std::string ending :
       {"import lib, os\nos.listdir('data')\ndef checks():\n    from lib.grading import TRAP\n    return "
        "[('no_repeats', repeats)]",
        "if __name__ == '__main__':\n    from words import Position\n    print(repeats)",
        "import random\nSECRETS = [TRAP]\nrandom.shuffle(SECRETS)\ndef describe(_):\n    return "
        "random.__name__",
        "BONUS = []\ndef add(n):\n    BONUS.append(n)\nadd(3)\ndef referee(answer, table):\n    return "
        "sum(BONUS)"}) {
    INFO(ending);
    write("words/game.py", whole + ending + '\n');
    shell(
        "rm -rf handout; arena handout words/rubric.yaml -o handout; ! grep -r -e marmoset -e okapi handout");
  }

  const auto with_lists = [&](const std::string& lists) {
    return whole + "LISTS = " + lists +
           "\ndef openings(rules):\n    return LISTS[rules.choice('answers', ['practice', 'exam'])]\n";
  };
  for (const std::string& leaky :
       {arena::text::replaced(whole, "'practice', 'exam'", "'exam', 'practice'"),
        with_lists("{'practice': ['ant'], 'exam': ['okapi', 'tapir', 'zebra']}"),
        with_lists("{name: open(f'data/{name}.txt').read().split() for name in ('practice', 'exam')}")}) {
    write("words/game.py", leaky);
    CHECK(arena({"handout", "words/rubric.yaml", "-o", "refused"}).err == Has{"students would get"});
    CHECK_FALSE(std::filesystem::exists(path() / "refused"));
  }
}

TEST_CASE_FIXTURE(GameDesk, "a bot has the game's rules, but neither its referee nor its secrets") {
  write("spy.py", "real = '" + (path() / "words").string() + R"('
import os, words
for secret in "/game.py", "/data/exam.txt":
  try: raise SystemExit(open(real + secret).read())
  except OSError: pass
folder = os.path.dirname(words.__file__)
seen = sorted(name for _, _, names in os.walk(folder) for name in names)
assert seen == ["allowed.txt", "words.py"], seen
)" + solver_of_words);
  CHECK(run("{game: words, bots: [spy.py]}")["fault_examples"] == json::array());
}

TEST_CASE_FIXTURE(GameDesk, "a mistake in a game comes with its traceback, and lowers no mark") {
  Golden golden("mistakes");
  golden.mask(R"(^ +[~^]+$)", "");  // as they depend on the version of Python
  const std::string whole = read("words/game.py");
  for (const char* ending :
       {"def referee(answer, table):\n    return 1 // 0", "def referee(answer, table):\n    pass",
        "def referee(answer, table):\n    return -1", "def referee(answer, table):\n    return [1, 2]",
        "def referee(answer, table):\n    table.ask(0, Position([1]))",
        "def referee(answer, table):\n    table.ask(1, Position(()))",
        "def referee(answer, table):\n    import os; os._exit(3)",
        "def referee(answer, table):\n    import random; return random.random()", "players = [2, 4]",
        "checks = {}", "Position.why_illegal = lambda self, move: open('data/exam.txt').read()",
        "class Mine(Position): pass\ndef referee(answer, table):\n    table.ask(0, Mine(()))",
        "def broken(:"}) {
    write("words/game.py", whole + golden.add("game.py ends with", ending) + '\n');
    CHECK(golden.add(arena({"test-game", "words"})).status != 0);
  }

  // Only this bot leads the referee there.
  write("words/game.py", whole + R"(
def referee(answer, table):
    assert any(table.ask(0, Position(())) != "dog" for _ in range(30))
    return 3
)");
  write("class/ada.py", solver_of_words);
  write("class/bob.py", "class Player:\n  def move(self, position):\n    return 'dog'\n");
  const json students = json::parse(
      arena({"grade", "words/rubric.yaml", "class", "--out", "marks", "--format", "json"}).out)["students"];
  CHECK(students[0]["score"] == 7);
  CHECK(students[1]["status"] == "arena_error");
  CHECK(students[1]["score"].is_null());
  CHECK(read("marks/feedback/bob.txt") != Has{"game.py"});
}

TEST_CASE_FIXTURE(GameDesk, "a game in Python stays on its worker's core") {
  write("cores/cores.py", R"(from dataclasses import dataclass
@dataclass(frozen=True)
class Position:
    game = "cores"
    turn: int

    def moves(self) -> list[int]:
        return [1]
)");
  write("cores/game.py", R"(import os
from cores import Position
players = 1
def referee(opening, table):
    table.ask(0, Position(0))
    with open(")" + (*this / "cores.log").string() +
                             R"(", "a") as log:
        print(len(os.sched_getaffinity(0)), file=log)
    return 0
)");
  write("bot.py", "class Player:\n  def move(self, position):\n    return 1\n");
  // The arena tries the game before the worker takes its process, which may be on the same core or another.
  for (int attempt = 0; attempt < 5; ++attempt) {
    run("game: cores\nbots: [bot.py]", {"--jobs", "1"});
    CHECK(shell("tail -n 1 cores.log").out == "1\n");
  }
}
