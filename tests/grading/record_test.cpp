// A grading folder has one record, and its other files are exports of that.
#include <fmt/core.h>

#include "base/text/words.hpp"
#include "grading/course.hpp"
#include "support/kills.hpp"

namespace arena::test {
namespace {

struct Recorded : Course {
  Recorded() {
    set_homework();
    for (const std::string id : {"ada", "bob"}) hand_in("class/" + id + ".py", id + "'s first");
  }
  std::string exports() const {
    return shell("find out -type f ! -name 'class.db*' ! -name .lock -exec sha256sum {} + | sort -k2").out;
  }
  void give_ada(int score) const { decide(fmt::format("ada: {{score: {}, reason: Oral exam}}", score)); }
};

}  // namespace

TEST_CASE_FIXTURE(Recorded, "every graded upload stays readable, and sources/ has the latest") {
  grade();
  hand_in("class/ada.py", "ada's second");
  grade();
  CHECK(read("out/history/uploads/ada/1/ada.py") == Has{"ada's first"});
  CHECK(read("out/history/uploads/ada/2/ada.py") == Has{"ada's second"});
  CHECK(read("out/sources/ada/ada.py") == Has{"ada's second"});
  hand_in("class/ada.py", "ada's first");
  grade();
  CHECK(shell("ls out/history/uploads/ada").out == "1\n2\n");
  CHECK(read("out/sources/ada/ada.py") == Has{"ada's first"});
}

TEST_CASE_FIXTURE(Recorded, "a student's uploads follow them to a new number") {
  hand_in("first/Ada Quill_11_assignsubmission_file/bot.py", "Ada's first");
  hand_in("first/Bo Marsh_12_assignsubmission_file/bot.py", "Bo's");
  hand_in("second/Ada Quill_12_assignsubmission_file/bot.py", "Ada's second");
  hand_in("second/Bo Marsh_13_assignsubmission_file/bot.py", "Bo's");
  for (const char* download : {"first", "second"}) grade({}, download);
  CHECK(shell("cd out; grep -rl Ada.s sources history/uploads | sort; ls sources feedback").out ==
        "history/uploads/12/1/bot.py\nhistory/uploads/12/2/bot.py\nsources/12/"
        "bot.py\nfeedback:\n12.txt\n13.txt\n\nsources:\n12\n13\n");
}

TEST_CASE_FIXTURE(Recorded, "an export that must go takes nothing along that the record never had") {
  hand_in("first/Ada Quill_11_assignsubmission_file/bot.py", "Ada's");
  hand_in("first/Bo Marsh_12_assignsubmission_file/bot.py", "Bo's");
  write("first/Cy Reed_13_assignsubmission_file/essay.txt", "No bot");
  grade({}, "first");
  shell("rm out/feedback/11.txt");
  for (const char* own : {"sources/11/notes.txt", "sources/13/typed-in.py", "history/uploads/13/notes.txt",
                          "feedback/11.txt/notes.txt"})
    write(fs::path("out") / own, "The instructor's");
  shell("cd first; mv Ada* 'Ada Quill_14_assignsubmission_file'; mv Bo* 'Bo Marsh_15_assignsubmission_file'");
  grade({}, "first");
  CHECK(shell("cd out; grep -rl instructor sources history feedback | sort").out ==
        "feedback/11.txt/notes.txt\nhistory/uploads/13/notes.txt\nsources/11/notes.txt\nsources/13/"
        "typed-in.py\n");
  CHECK(shell("cd out; ls sources sources/11").out == "sources:\n11\n13\n14\n15\n\nsources/11:\nnotes.txt\n");
}

TEST_CASE_FIXTURE(Recorded, "every file of the folder comes back from its record") {
  grade();
  hand_in("class/ada.py", "ada's second");
  give_ada(70);
  grade();
  const std::string before = exports();
  shell("find out -mindepth 1 -maxdepth 1 ! -name class.db ! -name adjustments.yaml -exec rm -r {} +");
  CHECK(grade() != Has{"changed"});
  CHECK(exports() == before);
}

TEST_CASE_FIXTURE(Recorded, "the record only grows, and not for what it has already") {
  const std::string sizes =
      "SELECT (SELECT count(*) FROM people), (SELECT count(*) FROM uploads), count(*) FROM results";
  for (int grading = 0; grading < 2; ++grading) {
    grade();
    CHECK(query("out/class.db", sizes) == "2|2|2\n");
  }
  query("out/class.db", "UPDATE marks SET score = 1", 1);
  query("out/class.db", "DELETE FROM results", 1);
}

TEST_CASE_FIXTURE(Recorded, "a rubric whose opponent is broken changes nothing") {
  grade();
  write("staff.py", "class Player(");
  write("rubric.yaml",
        "{game: cakes, languages: python, tests: [{name: A, check: no_faults, opponents: staff.py, points: "
        "1}]}");
  CHECK(refusal() == Has{"staff.py"});
}

TEST_CASE_FIXTURE(Recorded, "a grading that cannot be written whole leaves the last one as it was") {
  grade();
  decide("ada: {score: 70, reason: Oral exam, comment: " + std::string(3000, 'x') + '}');
  const std::string before = exports();
  const std::string command = "arena grade rubric.yaml class --out out";
  // No file may grow larger than the record is.
  shell(fmt::format("ulimit -f {}; {}", fs::file_size(*this / "out/class.db") / kibibyte, command), 3);
  CHECK(exports() == before);
  CHECK(shell(command).err == Has{"ada: was 100/100, now 70/100"});
  CHECK(text::lines(read("out/history.csv")).size() == 4);
}

TEST_CASE_FIXTURE(Recorded, "kills at random moments of a grading lose nothing, and leave no half of one") {
  const auto began = std::chrono::steady_clock::now();
  grade();
  const auto span = std::chrono::steady_clock::now() - began;
  std::string published = "100";
  std::size_t changes = 0;
  const auto resubmit = [&](int time) {
    give_ada(time);
    hand_in("class/bob.py", fmt::format("bob's {}", time));
  };
  kill_at_random(*this, {"grade", "rubric.yaml", "class", "--out", "out"}, 50, span, resubmit, [&](int time) {
    // Whatever an export says, the record has.
    const std::string stored(text::trim(query(
        "out/class.db", "SELECT score / 100 FROM marks WHERE id = 'ada' ORDER BY grading DESC LIMIT 1")));
    CHECK((stored == published || stored == std::to_string(time)));
    changes += std::exchange(published, stored) == stored ? 0 : 1;
    CHECK((row("ada")["score"] != time || stored == std::to_string(time)));
  });
  give_ada(77);
  grade();
  CHECK(marks() == "ada=77 bob=100");
  CHECK(text::lines(read("out/history.csv")).size() == changes + 4);
  CHECK(read("out/history/uploads/bob/1/bob.py") == Has{"bob's first"});
  CHECK(read("out/sources/bob/bob.py") == Has{"bob's 49"});
  CHECK(shell("find out -name '.arena-draft-*'").out.empty());
}

}  // namespace arena::test
