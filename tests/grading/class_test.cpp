#include <csignal>
#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/generated_class.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

using namespace arena;
using nlohmann::json;
using test::Has;
using test::Outcome;

namespace {

struct Course : test::Desk {
  Course() {
    write("class/ada.cpp", test::flawed_bot("cakes", "none"));
    write("class/bob/bot.cpp", test::cakes_bot(""));
    rubric("- {name: Wins, check: wins_as_chooser, points: 10, positions_up_to: 12}");
  }

  void rubric(const std::string& tests) const { write("rubric.yaml", "game: cakes\ntests:\n" + tests); }
  Outcome grade(const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words{"grade", "rubric.yaml", "class", "--out", "out", "--format", "json"};
    words.insert(words.end(), more.begin(), more.end());
    return arena(words);
  }
  json students(const std::vector<std::string>& more = {}) const { return grade(more).json()["students"]; }
};

}  // namespace

TEST_CASE_FIXTURE(Course, "a mixed class is graded from Canvas's download into its gradebook") {
  write("download.zip", test::generated_class(5));
  write("canvas.csv",
        "Student,ID,SIS User ID,SIS Login ID,Section,Cakes (77)\r\n    Points Possible,,,,,100\r\n"
        "\"One, A\",1000,,,S,\r\n\"Two, B\",1002,,,S,\r\n\"Absent, C\",555,,,S,\r\n");
  const Outcome outcome =
      arena({"grade", (test::source_folder() / "configs/rubrics/cakes.yaml").string(), "download.zip",
             "--out", "out", "--gradebook", "canvas.csv", "--format", "json"});
  CHECK(outcome.status == 0);
  const json rows = outcome.json()["students"];
  REQUIRE(rows.size() == 6);
  for (std::size_t i = 0; i < 5; ++i) {
    std::string passes;
    for (const json& test : rows[i]["tests"]) passes += test["passed"] ? 'p' : 'F';
    CHECK(passes == test::kinds_of_student[i].passes);
    CHECK(rows[i]["status"] == test::kinds_of_student[i].status);
    CHECK(rows[i]["late"] == (i == 3));
    CHECK(rows[i]["compiler"].get<std::string>() == Has{"++"});
    CHECK(rows[i]["submission_hash"].get<std::string>().size() == 64);
  }
  CHECK((rows[5]["status"] == "missing" && rows[5]["score"].is_null()));
  CHECK(read("out/gradebook.csv") == Has{"\"One, A\",1000,,,S,100\r\n\"Two, B\",1002,,,S,0\r\n"});
  CHECK(outcome.err == Has{"(1001) has a submission, but is not in the gradebook"});
  CHECK(json::parse(read("out/grades.json")) == outcome.json());
  CHECK(read("out/grades.csv") == Has{"\n1000,student,graded,100,100,false,,10,20,35,15,10,10,100,\n"});
  CHECK(read("out/feedback/1002.txt") == Has{"'not_a_flaw' was not declared"});
  CHECK(read("out/feedback/1004.txt") == Has{"ran out of time"});
}

TEST_CASE_FIXTURE(Course, "hidden tests reveal nothing in a student's copy") {
  rubric(
      "- {name: Loads, check: loads, points: 1}\n- {name: Secret, check: wins_as_chooser, points: 77, "
      "positions_up_to: 9, visibility: hidden}\n"
      "- {name: Later, check: loads, points: 2, visibility: after_due_date}");
  CHECK(students()[0]["score"] == 80);
  const std::string passing = read("out/feedback/ada.txt");
  CHECK(passing.substr(passing.find('\n')) == read("out/feedback/bob.txt").substr(passing.find('\n')));
  for (const char* secret : {"Secret", "Later", "77", "80"}) CHECK(passing != Has{secret});
  grade({"--reveal"});
  CHECK(read("out/feedback/bob.txt") == Has{"Score: 3/3"});
  const Outcome own = arena({"check", "class/bob", "--rubric", "rubric.yaml", "--format", "json"});
  CHECK(own.status == 0);
  CHECK(own.out != Has{"Secret"});
}

TEST_CASE_FIXTURE(Course, "a bot that is right but too slow fails, and is told how far it got") {
  write("slow.cpp", test::flawed_bot("cakes", "dawdles"));
  rubric("- {name: Wins, check: wins_as_chooser, points: 10, budget: 300ms, credit: proportional}");
  const Outcome outcome = arena({"check", "slow.cpp", "--rubric", "rubric.yaml"});
  CHECK(outcome.status == 1);
  CHECK(outcome.out == Has{"too slow: it had used this test's budget of 300ms by pile "});
  CHECK(outcome.out == Has{"Score: 0/10"});
}

TEST_CASE_FIXTURE(Course, "every output is valid whatever a bot, a compiler or a file name holds" *
                              test::needs_program("xmllint")) {
  write("class/=\x1b<&>\xff/bot.cpp",
        test::cakes_bot(R"(std::fwrite("\x1b[2J\xff\xef\xbf\xbe]]>\0", 1, 12, stdout); throw "<\x01\xfe";)"));
  write("class/cy.cpp", "#error \x1b[2J \xff <b>\n");
  write("class/di/essay.pdf", "%PDF");
  fs::copy(test::source_folder() / "bots/rpg/random.cpp", path() / "class/ed.cpp");
  const json rows = students();
  REQUIRE(rows.size() == 6);
  CHECK((rows[3]["status"] == "build_error" && rows[3]["score"] == 0));
  CHECK((rows[4]["status"] == "needs_review" && rows[4]["score"].is_null() && rows[4].contains("reason")));
  CHECK((rows[5]["status"] == "graded" && rows[5]["score"] == 0));
  shell("xmllint --noout out/junit.xml");
  CHECK(shell("cat out/*.csv out/feedback/* | iconv -f utf-8 -t utf-8").out != Has{"\x1b"});
  CHECK(read("out/grades.csv") == Has{"\n'="});
  CHECK(arena({"grade", "rubric.yaml", "class", "--out", "out"}).out != Has{"\x1b"});
}

TEST_CASE_FIXTURE(Course, "a regrade gives the same marks, and --only touches one student") {
  test::Golden golden("regrade");
  rubric(
      "- {name: Share, check: score_share, opponents: [builtin:random], share: 90%, points: 10, credit: "
      "proportional}");
  const json first = students();
  golden.add("the same grading again", grade().err);
  fs::remove_all(path() / "out");
  CHECK(students() == first);

  write("class/bob/bot.cpp", test::flawed_bot("cakes", "none"));
  write("class/ada.cpp", "broken");
  CHECK(students({"--only", "bob"}).size() == 1);
  const json stored = json::parse(read("out/grades.json"))["students"];
  CHECK(stored[0] == first[0]);
  CHECK(stored[1]["score"] == first[0]["score"]);
  CHECK(students()[0]["status"] == "build_error");
  golden.add("--only bobb", grade({"--only", "bobb"}).err);
}

TEST_CASE_FIXTURE(Course, "an interrupted grading goes on where it stopped") {
  write("class/bob/bot.cpp", test::flawed_bot("cakes", "dawdles"));
  rubric("- {name: Wins, check: wins_as_chooser, points: 10, budget: 2s}");
  test::Running running = start({"grade", "rubric.yaml", "class", "--out", "out", "--jobs", "1"});
  const auto has_a_result = [&] {
    return fs::exists(path() / "out/class.db") &&
           query("out/class.db", "SELECT count(*) FROM results") != "0\n";
  };
  while (!has_a_result() && !running.process().wait_for(std::chrono::milliseconds(10))) {
  }
  running.process().signal(SIGINT);
  CHECK(running.finish().status == 130);
  const Outcome resumed = grade();
  CHECK(resumed.err == Has{"Kept the earlier results of 1 student."});
  CHECK(resumed.json()["students"].size() == 2);
}

TEST_CASE_FIXTURE(Course, "a failure of the arena is never a zero, and is tried again") {
  environment.emplace_back("ARENA_CXX=/bin/false");
  const Outcome failed = grade();
  CHECK(failed.status == 3);
  const json rows = json::parse(read("out/grades.json"))["students"];
  REQUIRE(rows.size() == 2);
  for (const json& row : rows) CHECK((row["status"] == "arena_error" && row["score"].is_null()));
  environment.pop_back();
  CHECK(students()[0]["score"] == 10);
}

TEST_CASE_FIXTURE(Course,
                  "points for rank fall in equal steps, and the instructor's own bot may be an opponent") {
  write("class/cy.cpp", test::cakes_bot("return 0;"));
  write("class/di.cpp", "broken");
  write("staff.cpp", test::cakes_bot(""));
  rubric(
      "- {name: Rank, check: class_rank, points: 10}\n- {name: Staff, check: score_share, opponents: "
      "staff.cpp, share: 0.6, points: 1}");
  std::vector<double> scores;
  for (const json& row : students()) scores.push_back(row["score"]);
  CHECK(scores == std::vector<double>{11, 5, 0, 0});
  CHECK(students({"--only", "bob"})[0]["score"] == 5);
  write("staff.cpp", "broken");
  CHECK(grade().status == 2);
}

TEST_CASE_FIXTURE(Course, "a bad rubric is refused with its line and cause") {
  test::Golden golden("bad-rubrics");
  for (const std::string tests :
       {"- {name: A, check: legl, points: 1}", "- {name: A, check: optimal, points: 1}",
        "- {name: A, check: legal, pionts: 1}", "- {name: A, check: legal, points: -1}",
        "- {name: A, check: legal, points: 1, budget: 60}",
        "- {name: A, check: legal, points: 1}\n- {name: A, check: loads, points: 1}",
        "- {name: A, check: score_share, points: 1, opponents: builtin:random, share: 60}", "  []"}) {
    rubric(tests);
    const Outcome refused = grade();
    CHECK(refused.status == 2);
    CHECK(golden.add(tests, refused.err)
              .starts_with("rubric.yaml:" + std::to_string(2 + text::lines(tests).size()) + ':'));
    CHECK_FALSE(fs::exists(path() / "out"));
  }
}
