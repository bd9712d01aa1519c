// Mistakes and replays in games that are too large to solve.
#include "base/text/words.hpp"
#include "plugins/game_desk.hpp"

namespace arena::test {
namespace {

struct ConnectDesk : GameDesk {
  ConnectDesk() {
    bot("left", "return p.moves()[0]");
    bot("right", "print('I see', p.cells.count('.')); return p.moves()[-1]");
    // It stacks three in the first column, and never adds the fourth.
    bot("shy", "return ([m for m in p.moves() if not p.after(m).lost] or p.moves())[0]");
    bot("spread", "return min(p.moves()[2:], key=lambda m: (m.row, m.column % 2))");
  }
  void bot(const std::string& name, const std::string& body) const {
    write(name + ".py", "class Player:\n  game = 'connect'\n  def move(self, p): " + body + '\n');
  }
  // The first game that `first` begins.
  std::string match(const std::string& first, const std::string& second) const {
    shell(fmt::format("arena match {}.py {}.py --seed 1 --out run", first, second));
    return first < second ? "1" : "2";
  }
};

}  // namespace

TEST_CASE_FIXTURE(ConnectDesk, "missed wins and avoidable losses are marked, with how far the arena looked") {
  const std::string id = match("shy", "spread");
  const nlohmann::json game = arena({"replay", "run", id, "--format", "json"}).json();
  REQUIRE(game["sight"]["moves"] >= 4);
  const auto mistake_at = [&](int move) {
    for (const nlohmann::json& step : game["steps"]) {
      if (step.value("move", 0) == move) return step["mistake"].dump();
    }
    return std::string();
  };
  CHECK(mistake_at(1) == "null");
  CHECK(mistake_at(6) == Has{"That let the opponent win at once. Playing 1 avoids that."});
  CHECK(mistake_at(7) == Has{"That missed a win. Playing 1 wins at once."});
  const std::string listed = arena({"games", "run", "--mistakes", "--bot", "shy"}).out;
  CHECK(listed == Has{"Mistakes were looked for "});
  CHECK(listed != Has{"No game fits"});
}

TEST_CASE_FIXTURE(ConnectDesk, "a replay has move numbers and coordinates, and only the boards that matter") {
  const std::string id = match("left", "right");
  const auto boards = [](const std::string& said) {
    return std::ranges::count(text::lines(said), "         1 2 3 4 5 6 7");
  };
  const std::string said = arena({"replay", "run", id}).out;
  CHECK(said == Has{"  7. left played 1.\n      6  . . . . . . .\n"});
  CHECK(boards(said) == 3);
  CHECK(boards(arena({"replay", "run", id, "--boards"}).out) == 8);
}

TEST_CASE_FIXTURE(ConnectDesk, "a bot that leaves the record is told where, and wins nothing by it") {
  const std::string id = match("left", "right");
  const std::string token = arena({"replay", "run", id, "--format", "json"}).json()["cases"][1];
  const std::string same = arena({"replay", "--bot", "right.py", "--case", token}).out;
  CHECK(same == Has{"The opponent won."});
  CHECK(same != Has{"left the record"});
  const std::string changed = arena({"replay", "--bot", "left.py", "--case", token}).out;
  CHECK(changed == Has{"At move 2, this game left the record."});
  CHECK(changed != Has{" won."});
}

TEST_CASE_FIXTURE(ConnectDesk, "a bot is handed any move of a stored game, also in the debugger") {
  const std::string id = match("left", "right");
  const std::string handed = arena({"replay", "run", id, "--bot", "right.py", "--move", "4"}).out;
  CHECK(handed != Has{"I see 41"});
  CHECK(handed.find("  3. The opponent played 1.\n") < handed.find("Your bot takes over."));
  CHECK(handed.find("Your bot takes over.") < handed.find("I see 39"));
  CHECK(handed.find("I see 39") < handed.find("  4. Your bot played 7."));
  bot("stopping", "breakpoint(); return p.moves()[0]");
  CHECK(arena({"replay", "run", id, "--bot", "stopping.py", "--move", "7", "--debug"},
              "p p.cells.count('.')\nc\n")
            .err == Has{"(Pdb) 36"});
  const Outcome beyond = arena({"replay", "run", id, "--bot", "right.py", "--move", "8"});
  CHECK(beyond.status == 2);
  CHECK(beyond.err == Has{"7"});
}

TEST_CASE_FIXTURE(GameDesk, "slow rules and a flood of openings hold no command up") {
  write("slow/slow.py", R"(import time
from typing import NamedTuple
class Position(NamedTuple):
    stones: int
    past: int
    def moves(self) -> list[int]:
        time.sleep(0.002)
        return [1, 2, 3] if self.stones > 0 else []
    def after(self, move): return Position(self.stones - move, (self.past * 3 + move) % 1000003)
    def outcome(self): return "loss"
Position.game = "slow"
)");
  write("slow/game.py", "from slow import Position\ndef openings(rules): return [Position(30, 0)]\n");
  write("ones.py", "class Player:\n  def move(self, position): return 1\n");
  shell("arena match ones.py ones.py --game ./slow --out run");
  CHECK(arena({"replay", "run", "1"}).out == Has{"Mistakes were looked for "});
  CHECK(arena({"match", "builtin:random", "builtin:random", "--game", "flawed", "--rules", "copies: 1000001"})
            .err == Has{"has 1,000,001 openings, but the most is 1,000,000"});
}

}  // namespace arena::test
