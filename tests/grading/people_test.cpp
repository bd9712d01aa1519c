// Students come and go between downloads, and their ids change hands.
#include "grading/course.hpp"
#include "support/golden.hpp"
#include "support/needs.hpp"

namespace arena::test {
namespace {

struct Renumbered : Course {
  Renumbered() {
    set_homework();
    hand_in("class/Ada Quill_11_assignsubmission_file/bot.py", "Ada's");
    hand_in("class/Bo Marsh_12_assignsubmission_file/bot.py", "Bo's");
    hand_in("second/Ada Quill_12_assignsubmission_file/bot.py", "Ada's");
    hand_in("second/Bo Marsh_11_assignsubmission_file/bot.py", "Bo's");
  }
};

struct Shrinking : Course {
  Shrinking() {
    set_homework();
    for (const std::string id : {"ada", "bob"}) hand_in("class/" + id + ".py", id);
    hand_in("second/ada.py", "ada");
  }
};

}  // namespace

TEST_CASE_FIXTURE(Renumbered, "a decision does not pass to whoever gets its student's number") {
  Golden golden("renumbered");
  decide("11: {score: 70, reason: In hospital}");
  grade();
  golden.add("a decision under the old number", refusal({}, "second"));
  decide("11: {name: Ada Quill, score: 70, reason: In hospital}");
  golden.add("the same, with a name", refusal({}, "second"));
  decide("12: {name: Ada Quill, score: 70, reason: In hospital}");
  const std::string said = grade({}, "second");
  CHECK(marks() == "11=100 12=70");
  CHECK(said == Has{"Kept the earlier results of 2 students"});
  for (const char* false_alarm : {"changed", "attention"}) CHECK(said != Has{false_alarm});
  CHECK(read("out/feedback/11.txt") != Has{"hospital"});
  CHECK(read("out/sources/12/bot.py") == Has{"Ada's"});
}

TEST_CASE_FIXTURE(Renumbered, "ids change hands only with a grading that is finished") {
  grade();
  // Its results are stored, but printing them fails.
  shell("arena grade rubric.yaml second --out out > /dev/full", 3);
  decide("11: {score: 70, reason: For Ada}");
  CHECK(refusal({}, "second") == Has{R"(the id 11 was that of "Ada Quill")"});
}

TEST_CASE_FIXTURE(Renumbered, "a name in the adjustments holds in a new folder too") {
  Golden golden("name-in-a-new-folder");
  decide("11: {name: Ada Quill, extension: 3d}");
  golden.add("the refusal", refusal({}, "second"));
}

TEST_CASE_FIXTURE(Renumbered, "ids are also compared with the folder of an earlier download") {
  write("decisions.yaml", "11: {comment: Get well soon}");
  shell("arena grade rubric.yaml class --adjustments decisions.yaml");
  CHECK(shell("arena grade rubric.yaml second --adjustments decisions.yaml", 2).err ==
        Has{"ids have changed"});
}

TEST_CASE_FIXTURE(Shrinking, "decisions in the folder of an earlier download stop a grading until cleared") {
  shell("arena grade rubric.yaml class");
  const fs::path decisions = fs::directory_iterator(*this / "grades")->path() / "adjustments.yaml";
  write_file(decisions, "ada: {score: 70, reason: In hospital}");
  CHECK(shell("arena grade rubric.yaml second", 2).err == Has{"holds decisions for this assignment"});
  write_file(decisions, "\r\n");
  shell("arena grade rubric.yaml second");
}

TEST_CASE_FIXTURE(Shrinking, "a colleague's closed grading of the same assignment stops no other") {
  const std::string like_any_user =
      geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search --inh-caps=-all " : "";
  if (shell(like_any_user + "sh -c 'command -v arena || true'").out.empty()) {
    report_skipped("a colleague's closed grading", "the build is in another user's closed folder");
    return;
  }
  shell("arena grade rubric.yaml class");
  const fs::path closed = fs::directory_iterator(*this / "grades")->path();
  fs::permissions(closed, fs::perms::none);
  CHECK(shell(like_any_user + "arena grade rubric.yaml second").err ==
        Has{closed.filename().string() + " is closed to you"});
  fs::permissions(closed, fs::perms::owner_all);
}

TEST_CASE_FIXTURE(Renumbered, "lateness stays with its student") {
  Golden golden("only-after-renumbering");
  set_homework("late: {penalty: 10%}");
  hand_in("class/Bo Marsh_12_assignsubmission_file/bot.py", "Ada's");
  hand_in("second/Bo Marsh_11_assignsubmission_file/bot.py", "Ada's");
  write("worksheet.csv",
        "Identifier,Full name,Status,Grade,Maximum grade\n"
        "Participant 11,Ada Quill,Submitted for grading - 5 mins late,,100\nParticipant 12,Bo "
        "Marsh,Submitted for grading,,100\n");
  grade({"--gradebook", "worksheet.csv"});
  golden.add("the refusal", refusal({"--only", "11"}, "second"));
  grade({}, "second");
  CHECK(marks() == "11=100 12=90");
}

TEST_CASE_FIXTURE(Renumbered,
                  "a student's row is not given away with their number, unless that is asked for") {
  Golden golden("number-given-away");
  grade();
  hand_in("third/Ada Quill_11_assignsubmission_file/bot.py", "Ada's");
  hand_in("third/Cy Reed_12_assignsubmission_file/bot.py", "Cy's");
  golden.add("the refusal", refusal({}, "third"));
  decide("12: {name: Cy Reed}");
  grade({}, "third");
  CHECK(row("12")["name"] == "Cy Reed");
}

TEST_CASE_FIXTURE(Renumbered,
                  "where numbers stay, a longer name is the same student, and a new number is another") {
  decide("11: {comment: Get well soon}\n12: {score: 70, reason: Oral exam}");
  grade();
  hand_in("third/Ada Quill_14_assignsubmission_file/bot.py");
  hand_in("third/Bo Marsh-Lee_12_assignsubmission_file/bot.py", "Bo's");
  grade({}, "third");
  CHECK(marks() == "11=100 12=70 14=100");
  CHECK(read("out/feedback/14.txt") != Has{"Get well"});
}

TEST_CASE_FIXTURE(Renumbered, "a withdrawal does not pass on with the number") {
  grade();
  decide("11: {withdrawn: true}");
  grade();
  CHECK(refusal({}, "second") == Has{"ids have changed"});
}

TEST_CASE_FIXTURE(Renumbered, "blind marking hides names, and changes nobody's number") {
  for (const std::string id : {"11", "12"})
    hand_in("blind/Participant_" + id + "_assignsubmission_file/bot.py");
  decide("11: {comment: Good}");
  grade({}, "blind");
  grade();
  CHECK(read("out/feedback/11.txt") == Has{"Good"});
}

TEST_CASE_FIXTURE(
    Course, "the commands in feedback have the student's own name for a file that Canvas has numbered") {
  write("rubric.yaml", "{game: cakes, languages: python, tests: [{name: A, check: no_faults, points: 1}]}");
  write("class/ada_1_900_bot-1.py", python_bot("return 9"));
  grade();
  CHECK(read("out/feedback/1.txt") == Has{"--bot bot.py "});
}

TEST_CASE_FIXTURE(Shrinking, "a student whom a download lacks stays, and is flagged until withdrawn") {
  Golden golden("absent");
  grade();
  for (int grading = 0; grading < 2; ++grading) {
    golden.add("without bob", grade({}, "second"));
    CHECK(marks() == "ada=100 bob=100");
  }
  CHECK(returned().size() == 1);
  write("rubric.yaml",
        "{game: cakes, languages: python, tests: [{name: Legal, check: legal, points: 10, positions_up_to: "
        "5, lines_up_to: 5}]}");
  grade({"--only", "ada"}, "second");
  CHECK(row("bob").contains("attention"));
  grade({}, "second");
  CHECK(row("bob")["max_score"] == 10);

  decide("bob: {withdrawn: true}");
  for (const char* download : {"second", "class"}) {
    CHECK(grade({}, download) != Has{"warning"});
    CHECK(rows().size() == 1);
    CHECK_FALSE(fs::exists(*this / "out/feedback/bob.txt"));
  }
  decide("");
  grade({}, "second");
  CHECK(row("bob").contains("attention"));
  CHECK(grade() != Has{"attention"});
}

TEST_CASE_FIXTURE(Shrinking, "an absent student's row stays also when sources/ has lost their files") {
  grade();
  fs::remove_all(*this / "out/sources/bob");
  CHECK(grade({}, "second") == Has{"bob: the download lacks them"});
  CHECK(marks() == "ada=100 bob=100");
}

TEST_CASE_FIXTURE(Shrinking,
                  "a score for a student without work stays, and one who is withdrawn is not missing") {
  write(
      "canvas.csv",
      "Student,ID,SIS Login ID,Section,Homework (77)\nAda,1,ada,A,\nBob,2,bob,A,\nCy,3,cy,A,\nDi,4,di,A,\n");
  decide("2: {withdrawn: true}\n3: {score: 50, reason: Oral exam}\n4: {withdrawn: true}");
  grade({"--gradebook", "canvas.csv"});
  CHECK(marks() == "ada=100 3=50");
  grade({}, "second");
  CHECK(row("3")["score"] == 50);
}

TEST_CASE_FIXTURE(Shrinking, "--only keeps the row of a student who has since handed something in") {
  write("canvas.csv", "Student,ID,SIS Login ID,Section,Homework (77)\nAda,1,ada,A,\nBob,2,bob,A,\n");
  flags = {"--gradebook", "canvas.csv"};
  decide("2: {score: 50, reason: Oral exam}");
  grade({}, "second");
  CHECK(grade({"--only", "ada"}) != Has{"changed"});
  CHECK(row("bob")["score"] == 50);
  CHECK(read("out/gradebook.csv") == Has{"Bob,2,bob,A,50"});
}

TEST_CASE_FIXTURE(Shrinking, "a new download is not graded without the decisions about the last one") {
  shell("arena grade rubric.yaml class");
  std::string remedy;
  SUBCASE("in its folder") {
    shell("cd grades/*; echo 'ada: {score: 1, reason: Copied}' > adjustments.yaml");
  }
  SUBCASE("in a file of their own") {
    shell(
        "echo 'ada: {score: 1, reason: Copied}' > mine.yaml; arena grade rubric.yaml class --adjustments "
        "mine.yaml");
    remedy = " --adjustments mine.yaml";
  }
  CHECK(shell("arena grade rubric.yaml second", 2).err == Has{"add --out grades/rubric-"});
  CHECK(shell("arena grade rubric.yaml second --out grades/*" + remedy).out == Has{"Copied"});
  write("other/rubric.yaml",
        "{title: Next, game: cakes, languages: python, tests: [{name: Style, check: manual, points: 5}]}");
  CHECK(shell("arena grade other/rubric.yaml second").out != Has{"Copied"});
}

}  // namespace arena::test
