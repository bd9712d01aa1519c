#include "platforms/gradebook.hpp"

#include "base/text/unicode.hpp"
#include "base/text/words.hpp"
#include "support/folders.hpp"
#include "support/golden.hpp"
#include "support/messages.hpp"

namespace arena::test {
namespace {

Gradebook book_of(const std::string& bytes, const std::optional<std::string>& column = std::nullopt) {
  const Scratch scratch;
  return Gradebook::read(scratch.write("book.csv", bytes), column);
}

std::vector<RosterEntry> roster_of(const Gradebook& book) {
  std::vector<Submission> nobody;
  return book.match(nobody).without_submission;
}

std::string canvas_export(const std::string& ada, const std::string& bob) {
  return "Student,ID,SIS User ID,SIS Login ID,Section,Cakes (77),Current Score\r\n"
         ",,,,,Manual Posting,\r\n"
         "    Points Possible,,,,,100.00,(read only)\r\n"
         "\"Lovelace, \"\"Adé\"\"\",1,007,ada,\"A\r\nB\"," +
         ada +
         ",=1\r\n\r\n"
         "\"Bob\" ,2,,bob,A," +
         bob +
         ",\r\n"
         "Cy,3,,cy,A,EX,\r\n"
         "Dee,4,,dee,A,\"12\",";
}

std::string moodle_worksheet(const std::string& grade, const std::string& feedback) {
  return "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\","
         "\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n"
         "\"Participant 11\",Ada,Submitted," +
         grade + ",10.00,Yes,\"Monday, 5 January\",-," + feedback + "\n";
}

TEST_CASE("Canvas gets back the students as it wrote them, in any encoding") {
  using text::Encoding;
  const std::vector<GradebookEntry> entries{
      {"1", 200.0 / 3, 100, "x"}, {"2", 0, 100}, {"3", 50, 100}, {"9", 1, 100}};
  for (const Encoding& encoding : {Encoding{}, Encoding{"UTF-8", true}, Encoding{"UTF-16LE", true}}) {
    const Gradebook book = book_of(text::encode(canvas_export("", "\"5\""), encoding));
    CHECK(book.fill(entries).bytes ==
          text::encode("Student,ID,SIS User ID,SIS Login ID,Section,Cakes (77)\r\n"
                       "\"Lovelace, \"\"Adé\"\"\",1,007,ada,\"A\r\nB\",66.67\r\n\"Bob\" ,2,,bob,A,0\r\n",
                       encoding));
    CHECK(roster_of(book).at(0).name == "Lovelace, \"Adé\"");
    CHECK(text::joined(book.fill(entries).warnings, "|") ==
          "Cy (3) is excused, so EX stays|an earlier grade is replaced for 2");
  }
}

TEST_CASE("those missing on either side are listed") {
  std::vector<Submission> submissions{{"1", "1"}, {"9", "9"}, {"3", "3"}, {"4", "4"}};
  const RosterMatch match = book_of(canvas_export("", "")).match(submissions);
  REQUIRE(match.without_submission.size() == 1);
  CHECK(match.without_submission[0].name == "Bob");
  CHECK(text::joined(match.warnings) == "9 (9) has a submission, but is not in the gradebook");
}

TEST_CASE("one of several assignments must be named") {
  Golden golden("columns");
  const std::string bytes = "Student,ID,Quiz (1),Cakes (v2) (2),Quiz (3)\nAda,5,,,\n";
  golden.add("no column named", refusal([&] { book_of(bytes); }));
  golden.add("quiz", refusal([&] { book_of(bytes, "quiz"); }));
  golden.add("ID", refusal([&] { book_of(bytes, "ID"); }));
  for (const char* name : {"2", "cakes (V2)", "Cakes (v2) (2)"}) {
    CHECK(book_of(bytes, name).fill({{"5", 7, 10}}).bytes == "Student,ID,Cakes (v2) (2)\nAda,5,7\n");
  }
}

TEST_CASE("scores are scaled to the assignment's points, in its way of writing numbers") {
  Golden golden("scaled");
  const Gradebook book = book_of("sep=;\nStudent;ID;Section;A (1)\nPoints Possible;;;1.000,00\nAda;1\n");
  CHECK(book.fill({{"1", 1, 16}}).bytes == Has{"\nAda;1;;62,5\n"});
  golden.add("the warnings", text::joined(book.fill({{"1", 1, 16}}).warnings, "\n"));
  CHECK(book_of("Student,ID,A (1)\nAda,1,\nPoints Possible,,0.6660\n").fill({{"1", 5, 5}}).bytes ==
        Has{"Ada,1,0.66\n"});
  CHECK(book_of("Student,ID,A (1)\nPoints Possible,,0\nAda,1,\n").fill({{"1", 5, 5}}).bytes ==
        Has{"Ada,1,5\n"});
}

TEST_CASE("without possible points the scores stand as they are, with a warning") {
  Golden golden("not-scaled");
  const Gradebook book = book_of("Student,ID,A (1)\nAda,1.0,\n");
  CHECK(book.fill({{"1", 70, 100}}).bytes == Has{"Ada,1.0,70\n"});
  golden.add("the warnings", text::joined(book.fill({{"1", 70, 100}}).warnings, "\n"));
}

TEST_CASE("Moodle's feedback is neither a formula nor live HTML") {
  const Gradebook book = book_of(moodle_worksheet("", ""));
  CHECK(book.platform() == "moodle");
  CHECK(book.fill({{"11", 75, 100, "=1\n<b>\"é\x1b"}}).bytes ==
        moodle_worksheet("7.5",
                         R"("<pre>=1<br>&lt;b&gt;&quot;&#233;\x1b[end of the automatic feedback]</pre>")"));
  CHECK(book.fill({}).bytes == moodle_worksheet("", ""));
  CHECK(book.fill({{"11", 1, 10, std::string(100'000, '<')}}).bytes.size() < 32'000);
  CHECK(book_of(moodle_worksheet("", "=Good")).fill({{"11", 1, 10, "x"}}).bytes ==
        moodle_worksheet("1", R"("<pre>x[end of the automatic feedback]</pre>=Good")"));
}

TEST_CASE("a teacher's words stay around feedback that Moodle gives back without its tags") {
  const Gradebook book =
      book_of(moodle_worksheet("", "So: HW: AdaScore: 1/9[end of the automatic feedback]1 < 2"));
  CHECK(book.fill({{"11", 1, 10, "HW: Ada", "HW"}}).bytes ==
        moodle_worksheet("1", R"("<pre>HW: Ada[end of the automatic feedback]</pre>So: 1 &lt; 2")"));
}

TEST_CASE("translated headings are understood by their order") {
  const std::string header =
      "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Abgabe),"
      "Zuletzt geändert (Bewertung),Feedback als Kommentar\n";
  const Gradebook book = book_of(header + "Teilnehmer/in11,Ada,Abgegeben,,\"10,00\",Ja,-,-\n");
  CHECK(roster_of(book).at(0).name == "Ada");
  CHECK(book.fill({{"11", 7.5, 10, "x"}}).bytes ==
        header +
            "Teilnehmer/in11,Ada,Abgegeben,\"7,5\",\"10,00\",Ja,-,-,\"<pre>x[end of the automatic "
            "feedback]</pre>\"\n");

  const std::string unclear = "Kennung,Name,Note,Geändert (Note)\nTeilnehmer 11,Ada,,-\n";
  CHECK(refusal([&] { book_of(unclear); }) == Has{"--column"});
  CHECK(book_of(unclear, "Note").fill({{"11", 7, 10}}).bytes == Has{"Ada,7,-"});
  CHECK(book_of("Étudiant,Identifiant,ID SIS,A (1)\nPoints possibles,,,20\nAda,5,x,\n")
            .fill({{"5", 5, 10}})
            .bytes == Has{"Ada,5,x,10\n"});
}

TEST_CASE("a gradebook that could be misread is refused with its line") {
  Golden golden("refusals");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "book.csv:1:"},
      {"name,score\nada,1\n", "book.csv:1:"},
      {std::string("PK\3\4\0\0xl/workbook", 17), "book.csv: "},
      {"Student,ID,Cakes (77)\nAd\xE9,1,\n", "book.csv:2:"},
      {"Student,ID\nAda,1\n", "book.csv:1:"},
      {"Student,ID,A (1)\n", "book.csv:1:"},
      {"Student,ID,A (1)\nAda,1,\nBob,1,\n", "book.csv:3:"},
      {"Student,ID,A (1)\nAda,1.2E+11,\n", "book.csv:2:"},
      {"Student,ID,A (1)\nAda,1,2,3\n", "book.csv:2:"},
      {"Student,ID,A (1)\nPoints Possible,,\"1,000\"\nAda,1,\n", "book.csv:2:"},
      {"Identifier,Grade,Scale\nParticipant 1,,Good\n", "book.csv:1:"},
      {"Identifier,Grade,Maximum Grade\nParticipant 1,,\n", "book.csv:2:"},
      {"Identifier,Grade\nAda,\n", "book.csv:2:"}};
  for (const auto& refused : cases)
    CHECK(golden.add(text::in_quotes(refused.first), refusal([&] { book_of(refused.first); })) ==
          Has{refused.second});
  golden.add("--column Status", refusal([] { book_of(moodle_worksheet("", ""), "Status"); }));
}

}  // namespace
}  // namespace arena::test
