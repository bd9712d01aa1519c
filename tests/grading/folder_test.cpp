// The grading folder and a rubric's secret are private, and nothing in them is overwritten unasked.
#include "base/text/words.hpp"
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
  SUBCASE("by its grades") {
    nlohmann::json newer = nlohmann::json::parse(read("out/grades.json"));
    newer["schema"] = 99;
    write("out/grades.json", newer.dump());
  }
  SUBCASE("by its record") { query("out/class.db", "PRAGMA user_version = 99"); }
  SUBCASE("by its tournament") { query("out/tournament-*/run.db", "PRAGMA user_version = 99"); }
  CHECK(refusal() == Has{" 99"});
}

TEST_CASE_FIXTURE(OneStudent, "a record that is damaged or lost is not replaced") {
  grade();
  const std::string record = read("out/class.db");
  write("out/class.db", record.substr(0, record.size() / 2));
  CHECK(refusal() == Has{"class.db: this database is damaged"});
  fs::remove(*this / "out/class.db");
  CHECK(refusal() == Has{"has lost its class.db"});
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
  CHECK(shell("grep -rlFf rubric.yaml.secret handout out results.json").out == "out/class.db\n");

  fs::remove(*this / "rubric.yaml.secret");
  CHECK(case_of(1) == hidden);
  CHECK(read("rubric.yaml.secret") == secret);
  fs::remove(*this / "rubric.yaml.secret");
  CHECK(case_of(1, "third") != hidden);
  CHECK(case_of(1) == hidden);
}

TEST_CASE_FIXTURE(HiddenTwin, "a folder that was graded without a secret keeps its cases") {
  const std::string shown = case_of(0);
  const std::string settings(text::trim(query("out/class.db", "SELECT settings FROM sittings")));
  shell(R"(rm out/class.db; sed -i 's/"arena_version": ".*"/"arena_version": "1.0.0"/' out/grades.json)");
  SUBCASE("which it recorded") {
    write("out/cases.json",
          nlohmann::json{{"settings", settings}, {"uses_hidden_seed", {false, false}}}.dump());
  }
  SUBCASE("from before they were recorded") { CHECK_FALSE(fs::exists(*this / "out/cases.json")); }
  fs::remove(*this / "rubric.yaml.secret");
  for (int grading = 0; grading < 2; ++grading) CHECK(case_of(1) == shown);
  CHECK_FALSE(fs::exists(*this / "rubric.yaml.secret"));
}

}  // namespace arena::test
