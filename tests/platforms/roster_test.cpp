#include "platforms/downloads.hpp"
#include "platforms/gradebook.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

struct Matched {
  std::string rows;  // as in "ada=1:a.cpp", with the gradebook's id and the units
  std::string warnings, missing, late;
};

Matched matched(const std::string& csv, Download download) {
  const Scratch scratch;
  const Gradebook book = Gradebook::read(scratch.write("book.csv", csv), std::nullopt);
  book.share_among_members(download);
  const RosterMatch match = book.match(download.submissions);
  Matched result{.warnings = text::joined(download.warnings, "\n")};
  if (!download.warnings.empty()) result.warnings += '\n';
  result.warnings += text::joined(match.warnings, "\n");
  std::vector<std::string> rows;
  for (const Submission& one : download.submissions) {
    if (match.ids.contains(one.id))
      rows.push_back(one.id + '=' + match.ids.at(one.id) + ':' +
                     text::joined(one.sources.value_or(Sources{}).units));
    result.late += !one.late ? '?' : *one.late ? 'L' : '-';
  }
  result.rows = text::joined(rows, " ");
  for (const RosterEntry& student : match.without_submission) result.missing += student.id + ' ';
  return result;
}

// Each folder holds one source: a.cpp in the first, b.cpp in the second, and so on.
Download folders_named(const std::vector<std::string>& names,
                       const std::string& ending = "_assignsubmission_file") {
  std::vector<ZipEntry> files;
  char letter = 'a';
  files.reserve(names.size());
  for (const std::string& name : names) files.push_back({name + ending + '/' + letter++ + ".cpp", bot("A")});
  return read_as_zip(files);
}

constexpr const char* group_headings = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n";
constexpr const char* canvas_headings = "Student,ID,SIS User ID,SIS Login ID,Section,Cakes (77)\n";

TEST_CASE("each member of a Moodle group gets the group's work") {
  const std::string rows =
      "Participant 11,Ada,,R&D_1: Bo's,,10\nParticipant 12,Bo,,Blue,,10\nParticipant 13,Cy,,R&D_1: Bo's,,10\n"
      "Participant 14,Di,,Default group,,10\nParticipant 15,Em,,Idle,,10\n";
  for (const std::string headings :
       {group_headings, "ID,Name,Status,Gruppe,Bewertung,Bestwertung,Geändert (Bewertung)\n"}) {
    for (const char* cleaned : {"RD 1 Bos_12", "Ramp;D 1 Bos_12"}) {
      const Matched result =
          matched(headings + rows, folders_named({cleaned, "Blue_13", "Default group", "Gone_15"}));
      CHECK(result.rows == "11=11:a.cpp 12=12:b.cpp 13=13:a.cpp 14=14:c.cpp");
      CHECK(result.missing == "15 ");
      CHECK(result.warnings == "Gone (Gone_15) has a submission, but is not in the gradebook");
    }
  }
}

TEST_CASE("Moodle groups of one name go to nobody, and a folder for each member goes to that member") {
  Golden golden("groups-of-one-name");
  const std::string csv =
      group_headings + std::string("Participant 11,Ada Quill,,Red,,10\nParticipant 12,Bo Marsh,,Red,,10\n");
  const Matched twins = matched(csv, folders_named({"Red_11", "Red_12"}));
  CHECK(twins.rows.empty());
  golden.add("the warnings", twins.warnings);
  CHECK(matched(csv, folders_named({"Red-Ada Quill_11", "Red-Bo Marsh_12"})).rows ==
        "11=11:a.cpp 12=12:b.cpp");
}

TEST_CASE("a group that the worksheet lacks is not taken for the participant with its number") {
  for (const char* folder : {"Marsh_12", "12_12"})
    CHECK(
        matched(group_headings + std::string("Participant 12,Bo Marsh,,Blue,,10\n"), folders_named({folder}))
            .rows.empty());
}

TEST_CASE("under another name, a Gradescope id counts only with the row's email address") {
  const Download download = read_as_zip(
      {{"submission_metadata.yml",
        "submission_1:\n  :submitters:\n  - {':name': Zoe Copy, ':sid': s1, ':email': zoe@x.edu}\n"
        "submission_2:\n  :submitters:\n  - {':name': Addy Quill, ':sid': 2, ':email': ada@x.edu}\n"},
       {"submission_1/a.cpp", bot("A")},
       {"submission_2/b.cpp", bot("B")}});
  CHECK(matched(canvas_headings + std::string("Carl Copy,1,s1,carl@x.edu,,\nAda Quill,2,s2,ada@x.edu,,\n"),
                download)
            .rows == "2=2:b.cpp");
}

TEST_CASE("a Moodle number with another name goes to nobody") {
  Golden golden("moodle-name");
  const Matched result = matched(
      "Identifier,Full name,Grade\nParticipant 11,Zoë O'Neil,\nParticipant 12,Bo Marsh,\nParticipant "
      "13,Cy,\n",
      folders_named({"ONEIL Zoe_11", "Team Marsh_12", "Participant_13"}));
  CHECK(result.rows == "11=11:a.cpp 13=13:c.cpp");
  golden.add("the warnings", result.warnings);
}

TEST_CASE("a Canvas download goes by ID alone, and another name is pointed out") {
  Golden golden("canvas-name");
  const Matched result =
      matched(canvas_headings + std::string("\"Éluard, Paul\",101,102,,,\n\"Marsh, Bo\",102,103,,,\n"),
              read_as_zip({{"éluardpaul_101_900_a.cpp", bot("A")},
                           {"teamred_102_901_b.cpp", bot("B")},
                           {"marshbo_103_902_c.cpp", bot("C")}}));
  CHECK(result.rows == "101=101:a.cpp 102=102:b.cpp");
  golden.add("the warnings", result.warnings);
  CHECK(result.warnings != Has{"(101)"});
}

TEST_CASE("any id column matches, unless it leaves a doubt") {
  Golden golden("doubtful-ids");
  const Matched result =
      matched(canvas_headings + std::string("A,1,s1,ada,,\nB,2,s2,bo@x.edu,,\nC,3,s3,cy,,\nD,4,5,di,,\nE,5,"
                                            "s5,em,,\nF,6,s6,fay,,\nG,7,,,,\n"),
              folders_named({"ADA", "bo@x.edu", "s3", "5", "s6", "fay"}, ""));
  CHECK(result.rows == "ADA=1:a.cpp bo@x.edu=2:b.cpp s3=3:c.cpp");
  golden.add("the warnings", result.warnings);
  CHECK(result.missing == "7 ");
  CHECK(matched("Student,ID,SIS quiz (7),SIS Login ID\nA,1,5,ada\n", folders_named({"ada", "5"}, "")).rows ==
        "ada=1:a.cpp");
}

TEST_CASE("a Gradescope number that is a classmate's by chance does not take their row") {
  const Download download = read_as_zip(
      {{"submission_metadata.yml",
        "submission_1:\n  :submitters:\n  - {':name': Ada Quill, ':sid': 12, ':email': ada@x.edu}\n"
        "submission_2:\n  :submitters:\n  - {':name': Eve Stone, ':sid': 13, ':email': eve@x.edu}\n"},
       {"submission_1/a.cpp", bot("A")},
       {"submission_2/b.cpp", bot("B")}});
  CHECK(matched("Identifier,Full name,Email address,Grade\nParticipant 11,Ada Quill,Ada@x.edu,\n"
                "Participant 12,Bo Marsh,bo@x.edu,\nParticipant 13,Cy Thorn,cy@x.edu,\n",
                download)
            .rows == "12=11:a.cpp");
}

TEST_CASE("lateness comes from Moodle's status, and is otherwise unknown") {
  const auto late = [](const std::string& headings, const std::string& status) {
    return matched(headings + "\nParticipant 1,Ada,\"" + status + "\",,10,5 January,-\n",
                   folders_named({"Ada_1"}))
        .late;
  };
  const std::string english =
      "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified (grade)";
  CHECK(late(english, "Submitted for grading - 2 days 3 hours late - Graded") == "L");
  CHECK(late(english, "Submitted for grading - Extension granted until: Monday, 5 January 2026, 2:30 PM") ==
        "-");
  CHECK(late(english, "No submission - Assignment is overdue by: 2 days") == "?");
  const std::string german = "ID,Name,Status,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)";
  CHECK(late(german, "Zur Bewertung abgegeben - 2 Tage 3 Stunden später") == "L");
  CHECK(late(german, "Zur Bewertung abgegeben") == "-");
  CHECK(late(german, "Zur Bewertung abgegeben - Verlängert bis 5. Januar 2026, 14.30") == "?");
  CHECK(matched("Identifier,Full name,Grade\nParticipant 1,Ada,\n", folders_named({"Ada_1"})).late == "?");
}

TEST_CASE("Canvas's Test Student is not missing, and N/A stays") {
  Golden golden("not-applicable");
  const std::string csv =
      canvas_headings +
      std::string("Ada,1,s1,ada,,N/A\n\"Student, Test\",2,s2,real,,\n\"Student, Test\",3,,0a1b,,\n") +
      "Testteilnehmer,4,," + std::string(40, 'a') + ",,\n";
  CHECK(matched(csv, folders_named({"ada"}, "")).missing == "2 ");
  const Scratch scratch;
  const Gradebook book = Gradebook::read(scratch.write("book.csv", csv), std::nullopt);
  CHECK(book.fill({{"1", 5, 10}}).bytes == csv.substr(0, csv.find('\n') + 1));
  golden.add("the warnings", text::joined(book.fill({{"1", 5, 10}}).warnings, "\n"));
}

}  // namespace
}  // namespace arena::test
