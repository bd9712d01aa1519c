// No points come from others' faults or from a check that saw nothing, and none are lost to an unstated
// limit.
#include "grading/course.hpp"
#include "grading/marking.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

constexpr auto first_legal_move = "return legal_moves(cakes, last)[0]";
constexpr auto rules_import = "from arena.cakes import legal_moves\n";

}  // namespace

TEST_CASE_FIXTURE(Course,
                  "a fault of the rubric's own opponent is no win, and the test waits until it is mended") {
  std::string check;
  SUBCASE("for a share") { check = "score_share, share: 100%"; }
  SUBCASE("for faults") { check = "no_faults"; }
  write("rubric.yaml",
        "{game: cakes, languages: python, rules: {cakes: 12}, tests: [{name: Staff, points: 100, opponents: "
        "staff.py, check: " +
            check + "}]}");
  write("class/ada.py", python_bot(first_legal_move, rules_import));
  for (const char* fault : {"return [][SECRET]", "while True: pass", "return 9"}) {
    write("staff.py", python_bot(fault, "SECRET = 4\n"));
    CHECK(grade() == Has{"its opponent staff"});
    CHECK(marks() == "ada=needs_review");
    CHECK(read("out/feedback/ada.txt") == Has{"no fault of yours"});
    CHECK(read("out/feedback/ada.txt") != Has{"SECRET"});
  }
  shell("arena autograde rubric.yaml class/ada.py -o results.json", 3);
  CHECK_FALSE(nlohmann::json::parse(read("results.json")).contains("score"));
  write("staff.py", read("class/ada.py"));
  grade();
  CHECK(marks() == (check == "no_faults" ? "ada=100" : "ada=0"));
}

TEST_CASE_FIXTURE(Course, "an opening in which a bot never held a win earns nothing for converting wins") {
  Golden golden("never-its-move");
  const auto set_piles = [&](const std::string& piles) {
    write("rubric.yaml",
          "{game: takeaway, languages: python, rules: {cakes: " + piles +
              "}, tests: [{name: Wins, check: converts_wins, points: 100, credit: proportional}]}");
  };
  write("class/nothing.py", "class Player:\n  def move(self, position): return 1 // 0\n");
  write("class/weak.py", "class Player:\n  def move(self, position): return position.moves()[-1]\n");
  set_piles("[1, 3]");
  grade();
  CHECK(marks() == "nothing=0 weak=0");
  set_piles("[1]");
  golden.add("with one pile of 1", grade());
  CHECK(marks() == "nothing=0 weak=needs_review");
}

TEST_CASE_FIXTURE(Course, "no_undefined_behaviour gives no points for games that it did not see") {
  Golden golden("unseen-games");
  write("rubric.yaml",
        "{game: cakes, languages: [cpp, python], tests: [{name: Defined, check: no_undefined_behaviour, "
        "points: 100}]}");
  write("class/dodger.cpp", cakes_bot("\n#ifndef __OPTIMIZE__\nreturn 0;\n#endif\n"));
  write("class/hanger.cpp", "#include <unistd.h>\n" + cakes_bot("sleep(5);"));
  write("class/nothing.py", python_bot("return None"));
  write("class/partial.py", python_bot("if cakes > 20: return 0"));
  write("class/sound.cpp", cakes_bot(""));
  golden.add("the whole class", grade());
  CHECK(marks() == "dodger=0 hanger=0 nothing=0 partial=0 sound=100");
  CHECK_FALSE(row("sound").contains("attention"));
  golden.add("--only nothing", grade({"--only", "nothing"}));
}

TEST_CASE_FIXTURE(Course,
                  "past the default budget, a test is judged on a sample of all its cases, and says so") {
  const auto marked = [&](const std::string& game, const std::string& check, const fs::path& file) {
    Rubric rubric = read_rubric(
        write("rubric.yaml", "{game: " + game + ", tests: [{name: T, points: 1, check: " + check + "}]}"));
    rubric.tests[0].budget = Duration(1);
    BotFactory factory(detect_protections(true));
    Reporter silent;
    prepare_opponents(rubric, factory, 1, silent);
    Bot bot = factory.prepare(file);
    Grade row;
    mark(rubric, factory, bot, {"bot"}, row);
    return row.tests.at(0);
  };
  for (const auto& [game, check, bot] : {std::tuple("cakes", "legal", "cakes_grown.py"),
                                         {"cakes", "wins_as_chooser", "cakes_grown.py"},
                                         {"cakes", "no_faults", "cakes_grown.py"},
                                         {"castles", "legal", "castles_habits.py"},
                                         {"rpg", "legal", "rpg_cached.py"}}) {
    const TestResult result = marked(game, check, source_folder() / "tests/fixtures/right" / bot);
    CHECK_MESSAGE(result.passed, result.output());
    CHECK(result.output() == Has{"only a sample was played"});
    CHECK(result.doubt == Has{"judged on a sample"});
  }
  const std::string wrong_late = std::string(first_legal_move) + " if cakes < 90 else 9";
  CHECK_FALSE(marked("cakes", "legal", write("late.py", python_bot(wrong_late, rules_import))).passed);
  // Any game but cakes may ask something new at its very end.
  const std::string wrong_at_the_end =
      "class Player:\n  def move(self, position): return 9 if position.cakes < 3 else 1\n";
  CHECK_FALSE(marked("takeaway", "legal, rules: {cakes: 300, takes: [1], copying: true}",
                     write("end.py", wrong_at_the_end))
                  .passed);
}

TEST_CASE_FIXTURE(Course, "a budget that the rubric sets is a rule, which the handout states") {
  write("rubric.yaml",
        "{game: cakes, languages: python, tests: [{name: Legal, check: legal, points: 100, budget: 500ms}]}");
  write("class/ada.py", python_bot(std::string("time.sleep(0.01); ") + first_legal_move,
                                   std::string("import time\n") + rules_import));
  grade();
  CHECK(marks() == "ada=0");
  shell("arena handout rubric.yaml");
  CHECK(read("handout/README.md") == Has{"| All your time in \"Legal\" | 500ms |"});
}

}  // namespace arena::test
