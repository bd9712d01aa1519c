#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {
namespace {

TEST_CASE_FIXTURE(Desk, "a handout holds the visible tests and their data, and nothing of the staff's") {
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
  CHECK(made.err == Has{R"("Beats us" is left out)"});
  CHECK(shell("grep -ri SECRET out", 1).out.empty());
  const std::string page = read("out/README.md");
  CHECK(page == Has{"| Beats us | 20 | Played against a bot of the staff's"});
  CHECK(page == Has{"| Hidden tests | 5 |"});
  CHECK(page == Has{"due at 2027-02-01 23:59:00-05:00"});

  const auto line_of_test = [&](const std::string& rubric) {
    return shell("arena check out/bot.cpp --rubric " + rubric + " | grep -A1 ' null:'", 1).out;
  };
  const std::string graded = line_of_test("staff/hw.yaml");
  CHECK(graded == Has{"Scored"});
  CHECK(arena({"handout", "staff/hw.yaml", "-o", "staff"}).err == Has{"already exists"});
  fs::remove_all(path() / "staff");
  CHECK(line_of_test("out/rubric.yaml") == graded);
}

TEST_CASE_FIXTURE(Desk, "a seed that the hidden tests share stays out of the handout") {
  write("hw.yaml",
        "game: cakes\nseed: 987654321\nrules: {cakes: [4321]}\ntests: [{name: H, check: no_faults, points: "
        "1, visibility: hidden}]");
  CHECK(shell("arena handout hw.yaml").err == Has{"`seed` is left out"});
  CHECK(read("handout/rubric.yaml") != Has{"4321"});
  shell("cd handout && arena check bot.cpp --rubric rubric.yaml");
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
      "\"${manual%/*}/docs/tutorial.md\"");
}

}  // namespace
}  // namespace arena::test
