// docs/instructors/grading.md follows this term.
#include "base/text/csv.hpp"
#include "base/text/words.hpp"
#include "grading/course.hpp"
#include "support/flawed_bots.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

struct Platform {
  std::string name, gradebook;
  std::size_t grade_column;
  std::string ada, bo, cy, di;  // how the names of their files begin
  std::string feedback;         // and of what goes back to Ada
};

const Platform canvas{
    "Canvas",
    "Student,ID,SIS Login ID,Section,Cakes (77)\n    Points Possible,,,,100\n\"Quill, Ada\",11,a,S,\n"
    "\"Marsh, Bo\",12,b,S,\n\"Reed, Cy\",13,c,S,\n\"Vale, Di\",14,d,S,\n\"Wren, Ed\",15,e,S,\n",
    4,
    "quillada_11_501_",
    "marshbo_LATE_12_502_",
    "reedcy_13_503_",
    "valedi_14_504_",
    "quillada_11_501_bot.cpp"};

const Platform moodle{
    "Moodle",
    "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n"
    "Participant 11,Ada Quill,Submitted for grading,,100,-,\n"
    "Participant 12,Bo Marsh,Submitted for grading - 1 day 2 hours late,,100,-,\n"
    "Participant 13,Cy Reed,Submitted for grading,,100,-,\n"
    "Participant 14,Di Vale,Submitted for grading,,100,-,\nParticipant 15,Ed Wren,No submission,,100,-,\n",
    3,
    "Ada Quill_11_assignsubmission_file/",
    "Bo Marsh_12_assignsubmission_file/",
    "Cy Reed_13_assignsubmission_file/",
    "Di Vale_14_assignsubmission_file/",
    "Ada Quill_11_assignsubmission_file/feedback.txt"};

std::string term_rubric(int legal, int wins, const std::string& visibility) {
  return "game: cakes\nhidden_seed: 7d1f09c3b8e64a25\ndue: 2027-02-01T23:59:00+01:00\n"
         "late: {penalty: 10%, per: 1d, at_most: 50%}\ntests:\n"
         "- {name: Legal, check: legal, lines_up_to: 8, positions_up_to: 8, points: " +
         std::to_string(legal) +
         "}\n"
         "- {name: Secret wins, check: wins_as_chooser, lines_up_to: 8, positions_up_to: 8, points: " +
         std::to_string(wins) + ", visibility: " + visibility +
         "}\n- {name: Style, check: manual, points: 10}\n";
}

struct WholeTerm : Course {
  // The students' grades, as the platform would read them.
  std::string uploaded(const Platform& platform) const {
    const std::string csv = read("out/gradebook.csv");
    std::vector<std::string> cells(5);
    text::CsvReader reader(csv, ',');
    for (reader.next(); reader.next();) {
      const std::string id = reader.cells().at(platform.name == "Canvas" ? 1 : 0);
      cells.at(static_cast<std::size_t>(id.back() - '1')) = reader.cells().at(platform.grade_column);
    }
    return text::joined(cells, "|");
  }

  void go_through(const Platform& platform, Golden golden) {
    write("rubric.yaml", term_rubric(40, 50, "hidden"));
    shell("arena handout rubric.yaml -o handout && cd handout && arena check bot.cpp --rubric rubric.yaml");
    const std::string right = flawed_bot("cakes", "none");
    write("class/" + platform.ada + "bot.cpp", right);
    write("class/" + platform.bo + "bot.cpp", right);
    write("class/" + platform.cy + "draft.cpp", read("handout/bot.cpp"));
    write("class/" + platform.cy + "final.cpp", right);
    write("class/" + platform.di + "bot.cpp", read("handout/bot.cpp"));
    write("book.csv", platform.gradebook);
    flags = {"--gradebook", "book.csv"};

    const std::string first = grade();
    CHECK(uploaded(platform) == "||||");
    CHECK(row("11")["earned"] == 90);
    golden.add("the first grading", first);

    std::map<std::string, std::string> decided{{"11", "points: {Style: 8}, comment: Name your constants."},
                                               {"12", "points: {Style: 10}"},
                                               {"13", "points: {Style: 5}, use: final.cpp"},
                                               {"14", "points: {Style: 2}"}};
    const auto add = [&](const std::string& id, const std::string& more) {
      if (!more.empty()) decided[id] += ", " + more;
      std::string yaml = "# Ours\n";
      for (const auto& [key, entry] : decided) yaml.append(key).append(": {").append(entry) += "}\n";
      decide(yaml);
      std::string said = grade();
      CHECK(read("out/adjustments.yaml") == yaml);
      return said;
    };
    add("12", platform.name == "Canvas" ? "late_by: 26h" : "");
    CHECK(uploaded(platform) == "98|80|95|42|");
    golden.add("Bo's feedback", read("out/feedback/12.txt"));
    CHECK(returned().size() == 4);
    golden.add("what goes back to Ada", returned()[platform.feedback]);
    CHECK(returned()[platform.feedback] != Has{"Secret wins"});

    golden.add("with an extension for Bo", add("12", "extension: 1d"));
    CHECK(uploaded(platform) == "98|90|95|42|");

    CHECK(add("14", "score: 60, reason: Regrade request") != Has{"before this submission"});
    CHECK(uploaded(platform) == "98|90|95|60|");
    CHECK(golden.add("Di's feedback, with a score", read("out/feedback/14.txt")) == Has{"Score: 60/100"});

    write("class/" + platform.di + "bot.cpp", right);
    golden.add("with a new upload from Di", grade());
    golden.add("once more", grade());
    CHECK(uploaded(platform) == "98|90|95|60|");
    decided["14"] = "points: {Style: 7}";
    CHECK(add("14", "") != Has{"For your attention"});
    CHECK(uploaded(platform) == "98|90|95|97|");

    write("rubric.yaml", term_rubric(20, 20, "visible"));
    golden.add("with a new rubric", grade());
    CHECK(marks() == "11=48 12=45 13=45 14=47 15=missing");
    CHECK(uploaded(platform) == "96|90|90|94|");
    golden.add("Ada's feedback", read("out/feedback/11.txt"));

    const std::string history = read("out/history.csv");
    CHECK(history == Has{",80 of 100,90 of 100,adjustments,history/grades-2.json\n"});
    CHECK(history == Has{",98 of 100,48 of 50,rubric,"});
    CHECK(nlohmann::json::parse(read("out/history/grades-2.json"))["students"][1]["score"] == 80);
  }
};

TEST_CASE_FIXTURE(WholeTerm, "a term on Canvas") { go_through(canvas, Golden("canvas")); }

TEST_CASE_FIXTURE(WholeTerm, "a term on Moodle") { go_through(moodle, Golden("moodle")); }

TEST_CASE_FIXTURE(Course, "other points and visibility play no game, and give what a fresh grading would") {
  const auto rubric = [&](const std::string& wins, const std::string& visibility) {
    write(
        "rubric.yaml",
        "game: cakes\ntests:\n- {name: W" + wins +
            ", check: wins_as_chooser, positions_up_to: 40, lines_up_to: 5, credit: proportional, points: " +
            wins + "}\n- {name: R, check: class_rank, points: " + wins + ", visibility: " + visibility + "}");
  };
  write("class/ada.cpp", cakes_bot(""));
  write("class/bob.cpp", flawed_bot("cakes", "none"));
  rubric("0", "hidden");
  grade();
  rubric("77.77", "visible");
  CHECK(grade() == Has{"Kept the earlier results of 2 students"});
  const std::string reweighed = marks();
  fs::remove_all(path() / "out");
  grade();
  CHECK(marks() == reweighed);
  CHECK(row("ada")["score"] > 0);
}

}  // namespace
}  // namespace arena::test
