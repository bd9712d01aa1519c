#include "grading/course.hpp"
#include "support/flawed_bots.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

// Under class_rank the three kinds of bot finish in this order.
std::string strong_bot() { return flawed_bot("cakes", "none"); }
std::string middling_bot() { return cakes_bot(""); }
std::string illegal_bot() { return cakes_bot("return 0;"); }

struct Term : Course {
  Term() { check("loads"); }

  void check(const std::string& name) const {
    write("rubric.yaml", "game: cakes\ntests:\n- {name: T, check: " + name + ", points: 10}");
  }
  void two_ranked_students() const {
    check("class_rank");
    write("class/ada.cpp", middling_bot());
    write("class/cy/bot.cpp", illegal_bot());
  }
  Outcome grade(const std::string& download, const std::vector<std::string>& words = {}) const {
    return attempt(words, download);
  }
};

TEST_CASE_FIXTURE(Term, "--only keeps the students whom its download lacks, in every file") {
  write("class/ada.cpp", middling_bot());
  write("class/bob.cpp", "broken");
  write("book.csv",
        "Identifier,Full name,Username,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ada,ada,,10,\n"
        "Participant 2,Bob,bob,,10,\nParticipant 3,Cy,cy,,10,\n");
  REQUIRE(grade("class", {"--gradebook", "book.csv"}).status == 0);
  const std::string feedback = read("out/feedback/ada.txt");
  write("late/bob.cpp", middling_bot());
  const Outcome late = grade("late", {"--only", "bob", "--gradebook", "book.csv"});
  CHECK(late.err == Has{"1 mark changed:\n  bob: was 0/10, now 10/10\n"});
  CHECK(marks() == "ada=10 bob=10 3=missing");
  CHECK(read("out/feedback/ada.txt") == feedback);
  CHECK(read("out/junit.xml") == Has{"<testsuite name=\"ada\""});
  CHECK(read("out/gradebook.csv") == Has{"Ada,ada,10,10,\"<pre>"});
  CHECK(read("out/grades.csv") == Has{"\nada,ada,graded,10,10,,"});

  grade("late", {"--only", "bob"});
  CHECK(marks() == "ada=10 bob=10 3=missing");
  write("out/grades.json", "{");
  write("later/di.cpp", middling_bot());
  grade("later", {"--only", "di"});
  CHECK(marks() == "ada=10 bob=10 di=10 3=missing");
}

TEST_CASE_FIXTURE(Term, "a late student is ranked against what was graded, and each changed mark is listed") {
  Golden golden("late-student");
  two_ranked_students();
  grade("class");
  REQUIRE(marks() == "ada=10 cy=0");
  write("late/bob.cpp", strong_bot());
  write("late/cy.cpp", strong_bot());
  const Outcome late = grade("late", {"--only", "bob"});
  CHECK(late.status == 0);
  CHECK(marks() == "ada=5 bob=10 cy=0");
  golden.add(late);

  fs::remove_all(path() / "out/sources/ada");
  CHECK(grade("late", {"--only", "bob"}).status == 0);
  CHECK(marks() == "ada=5 bob=10 cy=0");
}

TEST_CASE_FIXTURE(Term, "--only grades the classmates whom a rank needs") {
  two_ranked_students();
  CHECK(grade("class", {"--only", "cy"}).status == 0);
  CHECK(marks() == "ada=10 cy=0");
}

TEST_CASE_FIXTURE(Term, "a path too long to store is that student's trouble alone") {
  two_ranked_students();
  std::string deep;
  for (int depth = 0; depth < 15; ++depth) deep += std::string(255, 'd') + '/';
  write("class/bob.zip", make_zip({{"bot.cpp", strong_bot()}, {deep + std::string(253, 'h') + ".h", ""}}));
  const Outcome outcome = grade("class");
  CHECK(outcome.status == 0);
  CHECK(marks() == "ada=10 bob=needs_review cy=0");
  CHECK(read("out/feedback/bob.txt") == Has{"longer than the limit of 3,072 bytes"});
}

TEST_CASE_FIXTURE(Term, "a student's files that cannot be written cost nobody a mark") {
  two_ranked_students();
  grade("class");
  shell("rm out/feedback/*");
  write("out/feedback/ada.txt/in the way", "");
  const Outcome outcome = grade("class");
  CHECK(outcome.status == 3);
  CHECK(outcome.err == Has{"ada.txt: cannot be written"});
  CHECK(marks() == "ada=10 cy=0");
  CHECK(read("out/feedback/cy.txt") == Has{"Score: 0/10"});
}

TEST_CASE_FIXTURE(Term,
                  "a failed regrade says which mark it hides, and leaves the others and the saved row") {
  two_ranked_students();
  grade("class");
  environment.emplace_back("ARENA_CXX=/bin/false");
  const Outcome failed = grade("class", {"--only", "cy"});
  CHECK(failed.status == 3);
  CHECK(failed.err == Has{"cy: was 0/10, now arena_error"});
  CHECK(marks() == "ada=10 cy=arena_error");
  environment.pop_back();
  CHECK(grade("class").err == Has{"Kept the earlier results of 2 students"});
  CHECK(marks() == "ada=10 cy=0");
}

TEST_CASE_FIXTURE(Term, "a Moodle group plays once, and its members share its mark") {
  check("class_rank");
  write("class/Red_12_assignsubmission_file/bot.cpp", middling_bot());
  write("class/Blue_13_assignsubmission_file/bot.cpp", strong_bot());
  write("class/Default group_assignsubmission_file/bot.cpp", illegal_bot());
  write("book.csv",
        "Identifier,Full name,Status,Group,Grade,Maximum Grade\nParticipant 11,Ada,Submitted,Red,,10\n"
        "Participant 12,Bo,Submitted - 1 day late,Blue,,10\nParticipant 13,Cy,Submitted,Red,,10\n"
        "Participant 14,Di,Submitted,Default group,,10\n");
  grade("class", {"--gradebook", "book.csv"});
  CHECK(marks() == "11=5 12=10 13=5 14=0");
  CHECK(read("out/grades.csv") == Has{"\n12,Bo,graded,10,10,true,"});
  write("late/Red_12_assignsubmission_file/bot.cpp", "broken");
  CHECK(grade("late", {"--only", "12"}).status == 2);
  grade("late", {"--only", "11", "--gradebook", "book.csv"});
  CHECK(marks() == "11=0 12=10 13=0 14=0");
  CHECK(read("out/gradebook.csv") == Has{"Blue,10,10\nParticipant 13,Cy,Submitted,Red,0,10\n"});
}

TEST_CASE_FIXTURE(Term, "--only is refused where the rows that it would keep no longer fit") {
  Golden golden("only-refused");
  two_ranked_students();
  grade("class");
  write("rubric.yaml", "game: cakes\ntests: [{name: T, check: class_rank, points: 20}]");
  golden.add(grade("class", {"--only", "cy"}));
  CHECK(marks() == "ada=10 cy=0");

  check("loads");
  write("groups/Red_12_assignsubmission_file/bot.cpp", middling_bot());
  write("groups/Blue_13_assignsubmission_file/bot.cpp", middling_bot());
  write("book.csv", "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 13,Cy,Red,,10\n");
  grade("groups");
  golden.add(grade("groups", {"--only", "13", "--gradebook", "book.csv"}));
}

TEST_CASE_FIXTURE(
    Term, "late work under another of a student's ids is refused, with the id that replaces their row") {
  Golden golden("another-id");
  write("class/ada_1_900_bot.cpp", "broken");
  write("late/ada.cpp", middling_bot());
  write("class/bob_2_901_bot.cpp", middling_bot());
  write("book.csv", "Student,ID,SIS Login ID,T (7)\nAda,1,ada,\nBob,2,bob,\n");
  grade("class", {"--gradebook", "book.csv"});
  golden.add(grade("late", {"--only", "ada", "--gradebook", "book.csv"}));
  CHECK(read("out/gradebook.csv") == Has{"Ada,1,ada,0\n"});
  fs::rename(path() / "late/ada.cpp", path() / "late/1.cpp");
  grade("late", {"--only", "1", "--gradebook", "book.csv"});
  CHECK(read("out/gradebook.csv") == Has{"Ada,1,ada,10\n"});
  grade("class", {"--only", "2", "--gradebook", "book.csv"});
  CHECK(read("out/gradebook.csv") == Has{"Ada,1,ada,10\n"});
}

TEST_CASE_FIXTURE(Term, "a gradebook that takes no grade is not offered for upload") {
  Golden golden("no-grade");
  write("class/ada.cpp", middling_bot());
  write("book.csv", "Student,ID,SIS Login ID,T (7)\nBo,1,bo,\n");
  const Outcome refused = grade("class", {"--gradebook", "book.csv"});
  CHECK(refused.status == 2);
  golden.add(refused);
  CHECK_FALSE(fs::exists(path() / "out"));
  golden.add(grade("class", {"--layout", "canvas"}));

  write("book.csv", "Student,ID,SIS Login ID,T (7)\nAda,1,ada,EX\n");
  const Outcome excused = grade("class", {"--gradebook", "book.csv"});
  golden.add(excused);
  CHECK(excused.err != Has{"Upload"});
}

TEST_CASE_FIXTURE(Term, "a student's own header may be included through a macro") {
  const auto student = [&](const std::string& id, const std::string& head, const std::string& header) {
    write("class/" + id + "/bot.cpp", head + "\nstatic_assert(answer == 1);\n" + middling_bot());
    write("class/" + id + "/tiny/a.hpp", header);
    write("class/" + id + "/tiny/config.hpp", "constexpr int answer = 1;");
  };
  student("ada", "#include <tiny/a.hpp>", "#define CONFIG <tiny/config.hpp>\n#include CONFIG\n");
  student("bob", "#define IN(name) <tiny/name>\n#include \"tiny/a.hpp\"", "#include IN(config.hpp)\n");
  write("class/cy.cpp", "#define MINE \"mine.h\"\n#include MINE\n" + middling_bot());
  write("class/mine.h", "");
  grade("class");
  CHECK(marks() == "ada=10 bob=10 cy=10");
  CHECK(read("out/feedback/ada.txt") != Has{"was read as \"tiny/a.hpp\""});
  CHECK(arena({"check", "class/cy.cpp", "--rubric", "rubric.yaml"}).status == 0);
}

}  // namespace
}  // namespace arena::test
