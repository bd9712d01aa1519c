#include <set>

#include "grading/course.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

struct SmallCourse : Course {
  const std::string bot = cakes_bot("");
  const std::string other_bot = cakes_bot("return 0;");

  SmallCourse() { rubric(""); }
  void rubric(const std::string& head, const std::string& more_tests = "") const {
    write("rubric.yaml",
          "game: cakes\n" + head +
              "\ntests:\n- {name: T, check: legal, lines_up_to: 2, positions_up_to: 2, points: 100}\n" +
              more_tests);
  }
};

TEST_CASE_FIXTURE(SmallCourse,
                  "a mistake in the adjustments is refused with its line, before anything is written") {
  Golden golden("mistakes");
  rubric("", "- {name: Style, check: manual, points: 10}");
  write("class/ada.cpp", bot);
  write("class/bob.cpp", bot);
  for (const std::string line :
       {"adda: {extension: 1d}", "ada: {score: 111, reason: x}", "ada: {score: -1, reason: x}",
        "ada: {score: 5}", "ada: {points: {Style: 10.5}}", "ada: {points: {T: 1}}", "ada: {extension: 2}",
        "ada: {extention: 2d}", "ada: {comment: Good, but slow}", "ada: {use: final.cpp}",
        "ada: {same_as: nobody}", "ada: {same_as: ada}", "bob: {comment: Twice}", "ada: 90"}) {
    const std::string yaml = "bob: {comment: Fine}\n" + line;
    INFO(yaml);
    decide(yaml);
    const Outcome outcome = attempt();
    CHECK(outcome.status == 2);
    CHECK(outcome.err.starts_with("out/adjustments.yaml:2:"));
    golden.add(yaml, outcome.err);
  }
  CHECK_FALSE(fs::exists(path() / "out/grades.json"));
}

TEST_CASE_FIXTURE(SmallCourse, "`use` and `entry` choose among files, folders and archives") {
  Golden golden("use");
  rubric("languages: [cpp, python]\nentry: bot.cpp");
  write("class/ada/bot.cpp", bot);
  write("class/ada/draft.cpp", other_bot);
  for (const std::string student : {"bob", "cy"}) {
    write("class/" + student + "/v1/bot.cpp", other_bot);
    write("class/" + student + "/v2/bot.cpp", bot);
  }
  write("class/di/mine.txt", bot);
  write("class/ed/a.py", python_bot("return 0"));
  write("class/ed/b.py", python_bot("return 2 if last == 1 else 1"));
  write("class/flo/mine.cpp", bot);
  write("class/flo/old.zip", "damaged");
  grade();
  CHECK(marks() ==
        "ada=100 bob=needs_review cy=needs_review di=needs_review ed=needs_review flo=needs_review");
  decide("bob: {use: bot.cpp}");
  golden.add("bob: {use: bot.cpp}", attempt().err);
  decide(
      "ada: {use: Draft.cpp}\nbob: {use: v2/bot.cpp}\ncy: {use: v2}\ndi: {use: mine.txt}\ned: {use: "
      "b.py}\nflo: {use: mine.cpp}");
  grade();
  CHECK(marks() == "ada=0 bob=100 cy=100 di=100 ed=100 flo=100");

  fs::remove(path() / "class/ada/draft.cpp");
  golden.add("once Draft.cpp is gone", grade());
  CHECK(row("ada")["score"] == 100);
}

TEST_CASE_FIXTURE(SmallCourse,
                  "an override settles any row, outlasts --only, and is flagged until it is confirmed") {
  write("class/a_1_900_bot.cpp", bot);
  write("class/b_2_901_essay.pdf", "%PDF");
  write("book.csv", "Student,ID,T (7)\nA,1,\nB,2,\nC,3,\n");
  flags = {"--gradebook", "book.csv"};
  decide("2: {score: 30, reason: =On paper}\n3: {score: 0, reason: Nothing came}");
  CHECK(grade() == Has{"feedback.zip cannot bring 2, 3 their own feedback"});
  CHECK(read("out/gradebook.csv") == Has{"A,1,100\nB,2,30\nC,3,0\n"});
  write("late/a_1_902_bot.cpp", other_bot);
  grade({"--only", "1"}, "late");
  CHECK(marks() == "1=0 2=30 3=0");

  write("class/c_3_903_bot.cpp", bot);
  const std::string said = grade();
  CHECK(row("3")["score"] == 0);
  const std::size_t key = said.find("for_submission");
  REQUIRE(key != std::string::npos);
  decide("3: {score: 0, reason: Nothing came, " + said.substr(key, said.find('\n', key) - key) + '}');
  grade({"--only", "1"}, "late");
  CHECK(marks() == "1=0 2=needs_review 3=0");
  CHECK_FALSE(row("3").contains("attention"));
}

TEST_CASE_FIXTURE(SmallCourse, "a file that --adjustments named is not forgotten") {
  Golden golden("named-file");
  write("class/ada.cpp", bot);
  write("mine.yaml", "ada: {score: 1, reason: x}");
  grade({"--adjustments", "mine.yaml"});
  golden.add("without --adjustments", attempt().err);
  CHECK(attempt({"--adjustments", "absent.yaml"}).status == 2);
  decide("ada: {comment: Another file}");
  golden.add("with out/adjustments.yaml too", attempt().err);
  CHECK(marks() == "ada=1");
  write("out/adjustments.yaml", "\xEF\xBB\xBF\r\n");
  write("mistyped.yaml", "adda: {score: 1, reason: x}");
  CHECK(attempt({"--adjustments", "mistyped.yaml"}).status == 2);
  CHECK(attempt({"--adjustments", "mine.yaml", "--only", "nobody"}).status == 2);
  grade();
  CHECK(marks() == "ada=100");
  grade({"--adjustments", "mine.yaml"});
  CHECK(attempt().status == 2);
  CHECK(marks() == "ada=1");
}

TEST_CASE_FIXTURE(SmallCourse, "decisions under another name are pointed out") {
  Golden golden("another-name");
  write("class/ada.cpp", bot);
  write("out/adjustments.yml", "ada: {score: 1, reason: x}");
  golden.add(attempt());
}

TEST_CASE_FIXTURE(SmallCourse, "a decision is for the upload and the full marks of the grading before it") {
  Golden golden("outdated");
  rubric("", "- {name: Style, check: manual, points: 10}");
  write("class/a_1_900_bot.cpp", bot);
  write("class/b_2_901_bot.cpp", bot);
  write("book.csv", "Student,ID,T (7)\nA,1,\nB,2,\nC,3,\nD,4,\n");
  flags = {"--gradebook", "book.csv"};
  grade();
  const std::string others = "3: {score: 0, reason: Nothing came}\n4: {same_as: 2}\n";
  decide(others + "1: {points: {Style: 8}}\n2: {points: {Style: 9}, score: 90, reason: Private}");
  write("class/a_1_900_bot.cpp", other_bot);
  write("class/c_3_902_bot.cpp", bot);
  grade();
  CHECK(marks() == "1=8 2=90 3=0 4=109");
  CHECK(read("out/feedback/4.txt") != Has{"Private"});
  for (const std::string id : {"1", "2", "3", "4"})
    CHECK(row(id).contains("attention") == (id == "1" || id == "3"));

  write("class/d_4_903_bot.cpp", other_bot);
  rubric("", "- {name: Style, check: manual, points: 20}");
  golden.add("after new uploads and new points", grade());
  const std::string flag = row("2")["attention"][1];
  golden.add("the flag on 2's score", flag);
  golden.add("the flag on 2's points", row("2")["attention"][0]);
  decide(others + "2: {points: {Style: 9}, score: 90, reason: Private, " +
         flag.substr(flag.find("for_submission")) + '}');
  grade();
  CHECK_FALSE(row("2").contains("attention"));
}

TEST_CASE_FIXTURE(SmallCourse,
                  "an extension under the gradebook's id holds once the work comes under another") {
  rubric("late: {penalty: 15%}");
  write("class/ann.cpp", bot);
  write("book.csv", "Student,ID,SIS Login ID,T (7)\nA,1,ann,\nB,2,ben,\n");
  flags = {"--gradebook", "book.csv"};
  decide("2: {extension: 2d, late_by: 1d}");
  grade();
  write("class/ben.cpp", bot);
  CHECK(grade() != Has{"so this waits"});
  CHECK(read("out/feedback/ben.txt") == Has{"Late by 1 day, within the extension"});
}

TEST_CASE_FIXTURE(SmallCourse,
                  "points that come with a reweighting are on the old scale, unless they exceed it") {
  rubric("", "- {name: Style, check: manual, points: 10}");
  write("class/ada.cpp", bot);
  write("class/bob.cpp", bot);
  grade();
  decide("ada: {points: {Style: 8}}\nbob: {points: {Style: 30}}");
  rubric("", "- {name: Style, check: manual, points: 40}");
  grade();
  CHECK(row("ada")["attention"][0].get<std::string>() == Has{"was out of 10 and is now out of 40"});
  CHECK_FALSE(row("bob").contains("attention"));
}

TEST_CASE_FIXTURE(SmallCourse, "a teammate who later hands something in keeps one row") {
  write("class/ann.cpp", bot);
  write("book.csv", "Student,ID,SIS Login ID,T (7)\nAnn,1,ann,\nBen,2,ben,\n");
  flags = {"--gradebook", "book.csv"};
  decide("2: {same_as: ann}");
  grade();
  write("class/ben.cpp", other_bot);
  grade();
  CHECK(marks() == "ann=100 ben=100");
  CHECK(read("out/gradebook.csv") == Has{"Ben,2,ben,100"});
  CHECK(row("ben").contains("attention"));
}

TEST_CASE_FIXTURE(SmallCourse, "Moodle's lateness outlasts a grading without the worksheet") {
  rubric("late: {penalty: 10%, per: 1d}");
  write("class/Ann One_11_assignsubmission_file/bot.cpp", bot);
  write("book.csv",
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
        "Participant 11,Ann One,Submitted for grading - 2 days 3 hours late,,100,-,\n");
  grade({"--gradebook", "book.csv"});
  grade({"--only", "11"});
  CHECK(marks() == "11=70");
}

TEST_CASE_FIXTURE(SmallCourse, "feedback tells neither the name nor the score of a hidden test") {
  rubric("late: {penalty: 60%}", "- {name: Hard-coded, check: manual, points: 100, visibility: hidden}");
  write("class/a_LATE_1_900_bot.cpp", bot);
  grade();
  CHECK(read("out/feedback/1.txt") != Has{"Hard-coded"});
  std::set<std::string> versions;
  for (const std::string points : {"0", "10", "100"}) {
    decide("1: {points: {Hard-coded: " + points + "}}");
    grade();
    versions.insert(read("out/feedback/1.txt"));
  }
  CHECK(versions.size() == 1);
}

TEST_CASE_FIXTURE(SmallCourse, "an untouched starter gives way to a bot in the other language") {
  rubric("languages: [cpp, python]");
  shell("mkdir class && arena handout rubric.yaml -o class/ada");
  write("class/ada/bot.py", python_bot("return 0"));
  grade();
  CHECK(marks() == "ada=0");
  CHECK(read("out/feedback/ada.txt") == Has{"bot.py was taken as the bot"});
}

TEST_CASE_FIXTURE(SmallCourse,
                  "lateness is measured across time zones, by each period begun, up to the cap") {
  rubric("due: 2027-02-01T23:59:00+01:00\nlate: {penalty: 10%, per: 1d, at_most: 25%}");
  std::string metadata;
  int number = 0;
  for (const std::string time : {"2027-02-01 22:59:00.000000000 Z", "2027-02-01 14:59:01.000000000 -08:00",
                                 "2027-02-03 04:29:00.000000000 +05:30",
                                 "2027-02-02 23:59:01.000000000 +01:00", "2027-03-01 00:00:00.000000000 Z"}) {
    const std::string id = std::to_string(++number);
    write("class/submission_" + id + "/bot.cpp", bot);
    metadata.append("submission_" + id)
        .append(":\n  :submitters:\n  - :sid: '" + id)
        .append("'\n  :created_at: " + time) += '\n';
  }
  write("class/submission_metadata.yml", metadata);
  grade();
  CHECK(marks() == "1=100 2=90 3=90 4=80 5=75");
  CHECK(row("1")["late"] == false);
  decide("2: {extension: 1s}\n4: {extension: 1d}");
  write("one/1.cpp", bot);
  grade({"--only", "1"}, "one");
  CHECK(marks() == "1=100 2=100 3=90 4=90 5=75");

  write("bb/Hw_ada_attempt_2027-02-01-23-59-00_bot.cpp", bot);
  write("bb/Hw_bob_attempt_2027-02-01-23-59-01_bot.cpp", bot);
  write("bb/Hw_cy_attempt_2027-02-05-00-00-00_bot.cpp", other_bot);
  fs::remove_all(*this / "out");
  grade({}, "bb");
  CHECK(marks() == "ada=100 bob=90 cy=0");
}

TEST_CASE_FIXTURE(SmallCourse, "a bare LATE is enough for a flat penalty, but not against an extension") {
  Golden golden("bare-late");
  rubric("late: {penalty: 15%}");
  write("class/a_LATE_1_900_bot.cpp", bot);
  write("class/b_LATE_2_901_bot.cpp", bot);
  write("class/c_LATE_3_902_bot.cpp", bot);
  decide("2: {extension: 2d}\n3: {extension: 2d, late_by: 1d 3h}");
  golden.add("a download from Canvas", grade());
  CHECK(marks() == "1=85 2=needs_review 3=100");
  write("plain/ada.cpp", bot);
  golden.add("a plain folder", grade({}, "plain"));
}

TEST_CASE_FIXTURE(SmallCourse, "a deadline that could mean two things is refused") {
  Golden golden("deadlines");
  write("class/ada.cpp", bot);
  for (const std::string head : {"due: 2027-02-01T23:59:00", "due: 2027-02-01", "due: 2027-02-30T10:00Z",
                                 "late: {penalty: 1}", "late: {per: 1d}", "late: {penalty: 5%, per: 1}"}) {
    INFO(head);
    rubric(head);
    CHECK(golden.add(head, attempt().err).starts_with("rubric.yaml:2:"));
  }
}

TEST_CASE_FIXTURE(SmallCourse,
                  "a Canvas group shares a grade and a feedback file, which singles out nobody") {
  Golden golden("group");
  rubric("", "- {name: Style, check: manual, points: 10}");
  write("class/teamred_101_900_work.zip", make_zip({{"bot.cpp", bot}}));
  write("class/three_103_901_bot.cpp", bot);
  write("class/four_104_902_bot.cpp", other_bot);
  write("groups.csv",
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        "Ann One,101,,a,S,Team Red,7,\nBen Two,102,,b,S,Team "
        "Red,7,\nThree,103,,c,S,2,8,\nFour,104,,d,S,2,8,\nFive,105,,e,S,,,\n");
  write("book.csv",
        "Student,ID,T (7)\n\"One, Ann\",101,\n\"Two, Ben\",102,\nThree,103,\nFour,104,\nFive,105,\n");
  flags = {"--gradebook", "book.csv", "--groups", "groups.csv"};
  decide("Team Red: {points: {Style: 5}}");
  golden.add("with points for Team Red", grade());
  CHECK(marks() == "101=105 102=105 103=needs_review 104=needs_review 105=missing");
  CHECK(unpacked(returned()["teamred_101_900_work.zip"])["feedback.txt"] == Has{"Score: 105/110"});
  decide("101: {points: {Style: 5}, comment: Thanks}");
  grade();
  golden.add("102's feedback, with points for 101", read("out/feedback/102.txt"));
  CHECK(unpacked(returned()["teamred_101_900_work.zip"])["feedback.txt"] == Has{"Score: 105/110"});
  golden.add("without --groups", arena({"grade", "rubric.yaml", "class", "--out", "out"}).err);

  decide(
      "Team Red: {points: {Style: 5}, comment: Good team}\n101: {score: 50, reason: Absent}\n"
      "group 2: {points: {Style: 1}}\n104: {same_as: 103}\n105: {same_as: 103, points: {Style: 2}}");
  golden.add("with a score for 101", grade());
  CHECK(marks() == "101=50 102=105 103=101 104=101 105=102");
  CHECK(read("out/gradebook.csv") == "Student,ID,T (7)\nThree,103,101\nFour,104,101\nFive,105,102\n");
  const std::string shared = unpacked(returned()["teamred_101_900_work.zip"])["feedback.txt"];
  golden.add("Team Red's feedback", shared);
  CHECK(shared != Has{"Absent"});
  CHECK(shared != Has{"Score:"});
  golden.add("101's feedback", read("out/feedback/101.txt"));

  write("groups.csv", "name,canvas_user_id,group_name\nAnn,101,A\nAnn,101,B\n");
  golden.add("a student in two groups", attempt().err);
}

TEST_CASE_FIXTURE(SmallCourse,
                  "feedback can be read under the name of the upload, and Canvas can tell whose it is") {
  rubric("languages: [cpp, python]");
  write("class/ada_1001_9001_notes.pdf", "%PDF");
  write("class/ada_1001_9000_link_cut.cpp", bot);
  write("class/team_7_1002_9002_linked.py", python_bot("return 0"));
  write("class/cy_1003_9003_all.tar.gz", make_archive({{"bot.cpp", bot}}, "all.tar.gz"));
  decide("1001: {comment: '*/ int main() {}'}");
  grade();
  auto files = returned();
  CHECK(files.size() == 3);
  const std::string& comment = files["ada_1001_9000_link_cut.cpp"];
  CHECK(comment.starts_with("/*\n"));
  CHECK(comment.find("*/") == comment.size() - 3);
  CHECK(files["student_1002_9002_Linked.py"] == Has{"\n# Score: 0/100\n"});
  CHECK(files["cy_1003_9003_all.tar.gz"].starts_with("\x1f\x8b"));
  CHECK(unpacked(files["cy_1003_9003_all.tar.gz"])["feedback.txt"] == read("out/feedback/1003.txt"));
}

}  // namespace
}  // namespace arena::test
