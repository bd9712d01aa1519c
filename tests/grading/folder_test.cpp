// The grading folder and a rubric's secret are private, and nothing in them is overwritten unasked.
#include "grading/course.hpp"

namespace arena::test {
namespace {

struct OneStudent : Course {
  OneStudent() {
    set_homework();
    hand_in("class/ada.py");
  }
  std::string open_to_others(const std::string& paths) const {
    return shell("find " + paths + " -perm /077").out;
  }
};

// The bot faults at once, so a test's output has the token of its first game, with the seed.
struct HiddenTwin : Course {
  HiddenTwin() {
    write("rubric.yaml",
          "game: cakes\nlanguages: python\ntests:\n"
          "  - {name: Shown, check: no_faults, points: 1}\n"
          "  - {name: Hidden, check: no_faults, points: 1, visibility: hidden}\n");
    write("class/ada.py", python_bot("return 9"));
  }
  std::string case_of(std::size_t test, const std::string& out = "out") const {
    return shell("arena grade rubric.yaml class --format json --out " + out)
        .json()["students"][0]["tests"][test]["output"];
  }
};

}  // namespace

TEST_CASE_FIXTURE(OneStudent, "all that a grading writes is for its owner alone, whatever the umask") {
  hand_in("class/bob.py");
  write("rubric.yaml",
        "{game: cakes, languages: python, tests: [{name: Rank, check: class_rank, points: 1, visibility: "
        "hidden}]}");
  write("canvas.csv", "Student,ID,SIS Login ID,Section,Homework (77)\nAda,1,ada,A,\n");
  shell(
      "umask 0; arena grade rubric.yaml class --gradebook canvas.csv; arena report grades/*; arena "
      "gradescope rubric.yaml");
  CHECK(shell("ls grades/*").out == Has{"report.html"});
  CHECK(open_to_others("grades rubric.yaml.secret autograder.zip") == "");
}

TEST_CASE_FIXTURE(OneStudent, "a folder that was open is closed, but for what else it holds") {
  grade();
  shell("chmod -R go+rX out");
  grade();
  CHECK(open_to_others("out -maxdepth 1") == "");
  shell("echo Room 4 > out/notes.txt; chmod -R go+rX out");
  grade();
  CHECK(open_to_others("out -maxdepth 1") == "out\nout/notes.txt\n");
}

TEST_CASE_FIXTURE(OneStudent, "a folder of a newer arena is refused, and stays as it is") {
  write("rubric.yaml",
        "{game: cakes, languages: python, tests: [{name: Rank, check: class_rank, points: 1}]}");
  grade();
  hand_in("class/bob.py");
  for (const std::string name : {"grades.json", "ledger.json", "cases.json", "progress/ada.json"}) {
    const std::string stored = read("out/" + name);
    nlohmann::json newer = nlohmann::json::parse(stored);
    newer["schema"] = 2;
    write("out/" + name, newer.dump());
    CHECK(refusal() == Has{name + ": has schema 2"});
    write("out/" + name, stored);
  }
  shell(
      "python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute(\"PRAGMA user_version = 99\")' "
      "out/tournament-*/run.db");
  CHECK(refusal() == Has{"99"});
}

TEST_CASE_FIXTURE(OneStudent, "what no grading can make again is not replaced when it is damaged") {
  grade();
  for (const std::string name : {"ledger.json", "cases.json"}) {
    write("out/" + name, "{");
    CHECK(refusal() == Has{name + ": is damaged"});
    fs::remove(*this / "out" / name);
  }
  grade();
  CHECK(marks() == "ada=100");
}

TEST_CASE_FIXTURE(OneStudent, "files of the instructor's own are not overwritten for their names") {
  for (const std::string name : {"grades.csv", "grades.json", "feedback/ada.txt", "sources/ada/essay.txt"}) {
    write("out/" + name, "Mine");
    CHECK(refusal() == Has{"is not from a grading"});
    fs::remove_all(*this / "out");
  }
}

TEST_CASE_FIXTURE(HiddenTwin,
                  "hidden tests get a secret of the rubric's, which every grading and autograder uses") {
  const std::string hidden = case_of(1);
  CHECK(hidden != case_of(0));
  CHECK(case_of(1, "another") == hidden);
  const std::string secret = read("rubric.yaml.secret");
  shell(
      "arena gradescope rubric.yaml; arena handout rubric.yaml; arena autograde rubric.yaml class/ada.py -o "
      "results.json");
  CHECK(unpacked(read("autograder.zip")).at("rubric/rubric.yaml.secret") == secret);
  CHECK(nlohmann::json::parse(read("results.json"))["tests"][1]["output"] == hidden);
  CHECK(shell("grep -rlFf rubric.yaml.secret handout out results.json").out == "out/cases.json\n");

  fs::remove(*this / "rubric.yaml.secret");
  CHECK(case_of(1) == hidden);
  CHECK(read("rubric.yaml.secret") == secret);
  fs::remove(*this / "rubric.yaml.secret");
  CHECK(case_of(1, "third") != hidden);
  CHECK(case_of(1) == hidden);
}

TEST_CASE_FIXTURE(HiddenTwin, "a folder that was graded without a secret keeps its cases") {
  const std::string shown = case_of(0);
  SUBCASE("which it recorded") {
    nlohmann::json cases = nlohmann::json::parse(read("out/cases.json"));
    write("out/cases.json",
          nlohmann::json{{"settings", cases["settings"]}, {"uses_hidden_seed", {false, false}}}.dump());
  }
  SUBCASE("from before they were recorded") { shell("rm out/cases.json out/ledger.json"); }
  fs::remove(*this / "rubric.yaml.secret");
  for (int grading = 0; grading < 2; ++grading) CHECK(case_of(1) == shown);
  CHECK_FALSE(fs::exists(*this / "rubric.yaml.secret"));
}

}  // namespace arena::test
