#include "base/text/words.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {
namespace {

TEST_CASE_FIXTURE(Desk, "a handout holds the visible tests and their data, and nothing of the staff's") {
  Golden golden("castles");
  write("staff/SECRET_bot.cpp",
        read_file(source_folder() / "bots/castles/uniform.cpp", mebibyte) + "// SECRET");
  write("staff/open.csv", "10,10,10,10,10,10,10,10,10,10\n");
  write("staff/SECRET.csv", "name,1,2,3,4,5,6,7,8,9,10\nSECRET,100,0,0,0,0,0,0,0,0,0\n");
  write("staff/hw.yaml", R"(# SECRET
title: "Homework <1>: castles"
game: castles
seed: 5
hidden_seed: SECRET9f27c41ab6
languages: [python, cpp]
due: 2027-02-01 23:59 -05:00
late: {penalty: 10%, per: 1d, at_most: 50%}
tests:
- {name: SECRET, check: score_share, opponents: [{plans: SECRET.csv}], share: &half 50%, points: 5, visibility: after_due_date}
- {name: "null", check: score_share, opponents: [{plans: open.csv}, builtin:random], share: *half, points: 10, credit: proportional}
- {name: Beats us, check: no_faults, opponents: ["*.cpp"], points: 20}
- {name: Style, check: manual, points: 1}
)");
  const Outcome made = shell("arena handout staff/hw.yaml -o out");
  CHECK(made.out == "out/README.md\nout/bot.cpp\nout/bot.py\nout/data/open.csv\nout/rubric.yaml\n");
  golden.add(made);
  CHECK(shell("grep -ri SECRET out", 1).out.empty());
  const std::string page = read("out/README.md");
  golden.add("README.md", page);

  const auto line_of_test = [&](const std::string& rubric) {
    return shell("arena check out/bot.cpp --rubric " + rubric + " | grep -A1 ' null:'", 1).out;
  };
  const std::string graded = line_of_test("staff/hw.yaml");
  CHECK(graded == Has{"Scored"});
  golden.add(arena({"handout", "staff/hw.yaml", "-o", "staff"}));
  fs::remove_all(path() / "staff");
  CHECK(line_of_test("out/rubric.yaml") == graded);
}

TEST_CASE_FIXTURE(Desk, "rules that only hidden tests use stay out, and the visible tests keep their cases") {
  write("boss.txt", "Hit Points: 4321\nDamage: 1\nArmor: 3\n");
  write("bot.py", "class Player:\n  def loadout(self, encounter): return ['Dagger']\n");
  for (const std::string boss : {"boss_file: boss.txt", "boss: {hit_points: 4321, damage: 1, armor: 3}"}) {
    fs::remove_all(path() / "handout");
    write("hw.yaml", "rules: &all {goal: costliest_loss, hit_points: 77, " + boss + R"(}
game: rpg
languages: [python]
seed: 9
tests:
- {name: Common, check: optimal, points: 50, credit: proportional}
- {name: Own, check: meets_goal, rules: *all, points: 50, credit: proportional}
- {name: Boss, check: score_share, opponents: [builtin:optimal], share: 50%, points: 50, visibility: hidden}
)");
    shell("arena handout hw.yaml");
    CHECK(shell("grep -rE '4,?321|boss_file|boss:' handout", 1).out.empty());
    CHECK(read("handout/README.md") == Has{"| `boss.hit_points` | 5,000 |"});
    const auto tests_under = [&](const std::string& rubric) {
      return shell("arena check bot.py --rubric " + rubric + " | grep -E 'Right in|FAIL|--case'", 1).out;
    };
    CHECK(tests_under("hw.yaml") == Has{"--case"});
    CHECK(tests_under("handout/rubric.yaml") == tests_under("hw.yaml"));
  }

  write("piles.yaml",
        "{game: cakes, rules: {cakes: [4321]}, tests: [{name: V, check: legal, points: 1}, {name: H, check: "
        "no_faults, "
        "points: 1, visibility: hidden}]}");
  CHECK(shell("arena handout piles.yaml -o piles > /dev/null; grep -rE '4,?321' piles", 1).out.empty());
  CHECK(read("piles/README.md") == Has{"| `cakes` | 5,000 |"});
}

TEST_CASE_FIXTURE(Desk, "hidden plans in the file of visible ones are refused") {
  Golden golden("hidden-plans");
  write("plans.csv", "a,b,c,d\n4,6,9,1\n");
  write("hw.yaml", R"(game: castles
rules: {values: [1, 2], soldiers: 10}
tests:
- {name: Open, check: no_faults, opponents: [{plans: plans.csv, columns: [a, b]}], points: 1}
- {name: Secret, check: no_faults, opponents: [{plans: plans.csv, columns: [c, d]}], points: 1, visibility: hidden}
)");
  golden.add(shell("arena handout hw.yaml", 2));
  CHECK_FALSE(fs::exists(path() / "handout"));
}

TEST_CASE_FIXTURE(Desk, "the instructions state each limit that can cost marks") {
  Golden golden("limits");
  write("hw.yaml", R"(game: cakes
limits: {move: 70ms, startup: 3s, memory: 96MiB, timeouts: 4, pairing: 45s}
tests:
- {name: Quick, check: legal, points: 1, budget: 11s}
- {name: Unhurried, check: converts_wins, points: 1}
- {name: SECRET, check: large_piles, up_to: 30000, points: 1, budget: 13s, visibility: hidden}
)");
  shell("arena handout hw.yaml");
  const std::string page = read("handout/README.md");
  golden.add("README.md", page);
  CHECK(page != Has{R"("Unhurried")"});
  CHECK(page != Has{"SECRET"});
}

TEST_CASE_FIXTURE(Desk, "checks that serve hidden tests stay out, and the rest of the game still plays") {
  Golden golden("hidden-checks");
  fs::copy(source_folder() / "sdk/examples/dilemma", path() / "mine");
  write(
      "mine/game.cpp",
      text::replaced(
          text::replaced(
              read("mine/game.cpp"), "struct Dilemma {",
              "#include <iostream>\n"
              R"(std::string verdict() { static const std::string words = "SECRET"; return words; } struct Dilemma {)"),
          R"("After three defections in a row, the bot should defect.")", "verdict()"));
  const std::string tests = R"(
languages: [python]
tests:
- {name: Legal, check: legal, points: 1}
- {name: Nice, check: nice, points: 1}
- {name: Hidden, check: provocable, points: 1, visibility: hidden}
)";
  write("hw.yaml", "game: ./mine" + tests);
  write("class/ada.py", "class Player:\n  def move(self, position): return 1 // 0\n");
  golden.add(shell("arena handout hw.yaml && arena grade hw.yaml class --out out"));
  CHECK(shell("grep -rlE 'SECRET|provocable|friendly|verdict' handout", 1).out.empty());
  golden.add("README.md", read("handout/README.md"));

  // As a student, who has never had the whole game.
  const std::string student = "export ARENA_CACHE=$PWD/cache && cd handout && ";
  CHECK(shell(student + "grep -E '^arena (check|match)' README.md | bash -e").out == Has{"Score: 1/1"});
  const Outcome replayed =
      shell(student + "cp ../class/ada.py . && grep -m1 'arena replay' ../out/feedback/ada.txt | bash");
  CHECK(replayed.out == Has{"ZeroDivisionError"});
  CHECK(replayed.err != Has{"the game is now"});
  write("handout/asks.yaml", "game: ./game" + tests);
  golden.add(shell(student + "arena check bot.py --rubric asks.yaml", 2));

  write("mine/game.cpp", read("mine/game.cpp") + "const std::vector<int> answers{1, 2};\n");
  golden.add(shell("arena handout hw.yaml -o refused", 2));

  shell("mkdir ready && cp mine/dilemma.hpp ready");
  fs::copy(build_folder() / "libexec/arena/games/dilemma.so", path() / "ready/game.so");
  write("ready.yaml", "game: ./ready" + tests);
  golden.add(shell("arena handout ready.yaml -o refused", 2));
}

TEST_CASE_FIXTURE(
    Desk, "a game of one's own goes out without its bots, and the commands of feedback work beside it") {
  shell(
      "arena new game mine && mkdir mine/bots class && (cat mine/starter.cpp; echo // SECRET) > "
      "mine/bots/ours.cpp");
  write("hw.yaml",
        "game: mine\ntests:\n- {name: Wins, check: converts_wins, points: 1}\n- {name: Ours, check: "
        "no_faults, opponents: [builtin:ours], points: 1}");
  shell("arena handout hw.yaml && cp handout/bot.cpp class/ada.cpp && arena grade hw.yaml class --out out");
  CHECK(shell("grep -r SECRET handout", 1).out.empty());
  fs::remove_all(path() / "mine");
  CHECK(shell("cd handout && grep '^arena check' README.md | bash", 1).out == Has{"FAIL  Wins"});
  CHECK(shell("cd handout && cp bot.cpp ada.cpp && grep 'arena replay' ../out/feedback/ada.txt | bash").out ==
        Has{"win"});
}

TEST_CASE_FIXTURE(Desk, "the help says where the manual is") {
  shell(
      "manual=$(arena --help | sed -n 's/^The manual begins at //p') && test -s "
      "\"${manual%/*}/docs/students/tutorial.md\"");
}

}  // namespace
}  // namespace arena::test
