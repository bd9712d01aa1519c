// What goes back to Canvas and Moodle changes only what it is for, and reaches only its owner.
#include "grading/course.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

struct CanvasPair : Course {
  CanvasPair() {
    set_homework();
    write("canvas.csv",
          "Student,ID,SIS Login ID,Section,Homework (77)\n    Points Possible,,,,100\n"
          "\"Quill, Ada\",1001,aquill,A,\n\"Marsh, Bo\",1002,bmarsh,A,\n");
    write("groups.csv",
          "name,canvas_user_id,group_name,canvas_group_id\nAda,1001,Team Red,7\nBo,1002,Team Red,7\n");
    flags = {"--gradebook", "canvas.csv"};
  }
  std::string filled_rows() const {
    const std::string filled = read("out/gradebook.csv");
    return filled.substr(filled.find('\n') + 1);
  }
  static constexpr auto bo_is_singled_out = "1002: {score: 40, reason: Did not take part}";
  static constexpr auto both_rows = "\"Quill, Ada\",1001,aquill,A,100\n\"Marsh, Bo\",1002,bmarsh,A,40\n";
};

struct MoodleTeams : Course {
  MoodleTeams() {
    set_homework();
    write_worksheet("-");
    hand_in("class/Team Red_12_assignsubmission_file/bot.py", "red");
    hand_in("class/Team Blue_13_assignsubmission_file_/bot.py", "blue");
  }
  void write_worksheet(const std::string& graded_at, const std::string& comment = "") const {
    std::string csv =
        "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission),Last modified "
        "(grade),Feedback comments\n";
    for (const std::string row : {"13,Ada Quill,Submitted,Team Red", "14,Bo Marsh,Submitted,Team Red",
                                  "15,Cy Reed,Submitted,Team Blue"})
      csv.append("Participant ")
          .append(row)
          .append(",,100,-,")
          .append(graded_at)
          .append(",")
          .append(comment) += '\n';
    write("worksheet.csv", csv);
  }
  std::vector<std::string> worksheet{"--gradebook", "worksheet.csv"};
};

}  // namespace

TEST_CASE_FIXTURE(CanvasPair,
                  "Canvas gets back only who is who, this assignment, and the rows with a score") {
  Golden golden("own-output");
  write("canvas.csv",
        "Student,ID,SIS Login ID,Section,Notes,Homework (77),Midterm (78),Current Score\r\n"
        ",,,,,Manual Posting,,\r\n    Points Possible,,,,,100.00,50.00,(read only)\r\n"
        "\"Quill, Ada\",1001,aquill,A,Sits in front,,12,\r\n\"Marsh, Bo\",1002,bmarsh,A,,55,31.00,62.00\r\n");
  hand_in("class/quillada_1001_501_bot.py");
  grade({"--column", "77"});
  CHECK(read("out/gradebook.csv") ==
        "Student,ID,SIS Login ID,Section,Homework (77)\r\n\"Quill, Ada\",1001,aquill,A,100\r\n");
  flags = {"--gradebook", "out/gradebook.csv"};
  golden.add("--gradebook out/gradebook.csv", refusal());
}

TEST_CASE_FIXTURE(CanvasPair,
                  "a filled gradebook whose marks have changed since is not left to be uploaded") {
  hand_in("class/quillada_1001_501_bot.py");
  grade();
  const std::string filled = read("out/gradebook.csv");
  flags.clear();
  decide("1001: {score: 40, reason: Copied}");
  grade();
  CHECK_FALSE(fs::exists(*this / "out/gradebook.csv"));
  CHECK(read("out/history/gradebook-1.csv") == filled);
}

TEST_CASE_FIXTURE(CanvasPair, "those who share an attachment on Canvas get one file, with nothing personal") {
  Golden golden("shared-attachment");
  hand_in("class/quillada_1001_501_bot.py");
  hand_in("class/marshbo_1002_501_bot.py");
  SUBCASE("and no other") {}
  SUBCASE("though one has another too") { write("class/marshbo_1002_499_notes.pdf", "Mine"); }
  decide(bo_is_singled_out);
  golden.add("what the grading says", grade());
  REQUIRE(returned().size() == 1);
  const std::string file = returned().begin()->second;
  CHECK(golden.add("the shared file", file) == Has{"Loads: 100/100"});
  for (const char* personal : {"take part", "Score:", "1002", "marsh"}) CHECK(file != Has{personal});
  // Canvas lists each member only where they are graded one by one.
  CHECK(filled_rows() == both_rows);
  hand_in("one/quillada_1001_501_bot.py");
  grade({"--only", "1001"}, "one");
  CHECK(returned().size() == 1);
}

TEST_CASE_FIXTURE(CanvasPair,
                  "a mark that is the uploader's own stays out where the group's members are unknown") {
  Golden golden("unknown-members");
  hand_in("class/teamred_1001_501_bot.py");
  decide("1001: {score: 40, reason: Did not take part}");
  golden.add("what the grading says", grade());
  CHECK(filled_rows() == "");
}

TEST_CASE_FIXTURE(CanvasPair,
                  "anonymous rows give way to named ones, whose names an adjustment may spell out") {
  hand_in("blind/anon_a1B2c_501_bot.py");
  shell("arena grade rubric.yaml blind --out out");
  hand_in("class/quillada_1001_501_bot.py");
  decide("1001: {name: 'Quill, Ada', extension: 1d}");
  grade();
  CHECK(marks() == "1001=100 1002=missing");
}

TEST_CASE_FIXTURE(CanvasPair, "an upload under a group's name gets no comment that is one member's") {
  hand_in("class/teamred_1001_501_bot.py");
  decide("1001: {comment: Get well soon}");
  grade();
  CHECK(returned().at("teamred_1001_501_bot.py") != Has{"Get well"});
  CHECK(read("out/feedback/1001.txt") == Has{"Get well"});
}

TEST_CASE_FIXTURE(CanvasPair,
                  "members' different marks stay out of a gradebook that would keep one for all") {
  hand_in("class/teamred_1001_501_bot.py");
  SUBCASE("with their groups") {
    flags.insert(flags.end(), {"--groups", "groups.csv"});
    grade();
    CHECK(filled_rows() == "\"Quill, Ada\",1001,aquill,A,100\n\"Marsh, Bo\",1002,bmarsh,A,100\n");
    decide(bo_is_singled_out);
  }
  SUBCASE("without them") { decide(bo_is_singled_out); }
  SUBCASE("by same_as") { decide("1002: {same_as: 1001, score: 40, reason: Did not take part}"); }
  CHECK(grade() == Has{"--individual-grades"});
  CHECK(filled_rows() == "");
  CHECK(marks() == "1001=100 1002=40");
  CHECK(grade({"--individual-grades"}) != Has{"attention"});
  CHECK(filled_rows() == both_rows);
}

TEST_CASE_FIXTURE(MoodleTeams, "Moodle gets one folder for each group, under the group's own number") {
  Golden golden("moodle-groups");
  decide("13: {score: 40, reason: Did not take part}");
  grade(worksheet);
  CHECK(marks() == "13=40 14=100 15=100");
  const auto files = returned();
  REQUIRE(files.size() == 2);
  CHECK(golden.add("Team Blue's feedback", files.at("Team Blue_13_assignsubmission_file_/feedback.txt")) ==
        Has{"Score: 100/100"});
  for (const auto& [name, feedback] : files) {
    for (const char* personal : {"take part", "Ada", "40"}) CHECK(feedback != Has{personal});
  }
  CHECK(golden.add("Team Red's feedback", files.at("Team Red_12_assignsubmission_file/feedback.txt")) ==
        Has{"Loads: 100/100"});
}

TEST_CASE_FIXTURE(MoodleTeams, "the rows of groups give way to those of their members") {
  grade();
  CHECK(marks() == "12=100 13=100");
  CHECK(returned().contains("Team Red_12_assignsubmission_file/feedback.txt"));
  grade(worksheet);
  CHECK(marks() == "13=100 14=100 15=100");
  CHECK_FALSE(fs::exists(*this / "out/feedback/12.txt"));
}

TEST_CASE_FIXTURE(MoodleTeams,
                  "a decision under a group's number does not pass to the participant who has it") {
  shell(
      "cd class; mv *Red* 'Group 1_12_assignsubmission_file'; mv *Blue* 'Group 2_13_assignsubmission_file'\n"
      "sed -i 's/Team Red/Group 1/; s/Team Blue/Group 2/' ../worksheet.csv");
  decide("13: {score: 0, reason: Copied}");
  grade();
  CHECK(refusal(worksheet) == Has{"ids have changed"});
}

TEST_CASE_FIXTURE(MoodleTeams, "a member who was withdrawn reads nothing that is their teammate's") {
  decide("13: {comment: Get well soon}\n14: {withdrawn: true}");
  grade(worksheet);
  CHECK(returned().at("Team Red_12_assignsubmission_file/feedback.txt") != Has{"Get well"});
}

TEST_CASE_FIXTURE(MoodleTeams, "in a team assignment, no feedback goes under a participant's number") {
  Golden golden("participant-in-a-team");
  hand_in("plain/14.py");
  golden.add("what the grading says", grade(worksheet, "plain"));
  CHECK(read("out/feedback.zip") != Has{"assignsubmission"});
}

TEST_CASE_FIXTURE(MoodleTeams, "the last lines give the order of the uploads, and notice a used worksheet") {
  Golden golden("order-of-uploads");
  set_homework("late: {penalty: 10%}");
  const std::string first = grade(worksheet);
  golden.add("the first grading", first);
  CHECK(first != Has{"download a new worksheet"});
  golden.add("the second, with the same worksheet", grade(worksheet));
  write_worksheet("\"Tuesday, 2 February 2027, 9:00 AM\"");
  CHECK(grade(worksheet) != Has{"download a new worksheet"});
}

TEST_CASE_FIXTURE(MoodleTeams, "a teacher's comment on Moodle stays, and the arena's own is replaced") {
  write_worksheet("-", "\"See me, \"\"Zoë\"\"\"");
  grade(worksheet);
  const std::string filled = read("out/gradebook.csv");
  CHECK(filled == Has{"</pre>See me, &quot;Zo&#235;&quot;\"\n"});
  write("worksheet.csv", filled);
  grade(worksheet);
  CHECK(read("out/gradebook.csv") == filled);
}

}  // namespace arena::test
