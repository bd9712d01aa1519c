#include "platforms/downloads.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

TEST_CASE("in the plain layout each folder, source file and archive is a student") {
  Golden golden("plain");
  const Download download =
      read_every_way({{"ada/project/src/bot.CPP", bot("A")},
                      {"bob.cc", bot("B", "#include \"shared.h\"")},
                      {"shared.h", "// shared"},
                      {"cy.zip", make_zip({{"cy/main.cpp", bot("C")}, {"cy/x.cpp", "int x;"}})},
                      {"dee/report.pdf", "%PDF"},
                      {"dee/bot.so", "ELF"},
                      {"eve/a.cpp", bot("A")},
                      {"eve/b.cpp", bot("B")},
                      {"notes.txt", "x"}});
  REQUIRE(summary(download) == "plain: ada=bot.CPP bob=bob.cc cy=main.cpp+x.cpp dee=review eve=review");
  CHECK(code_of(download.submissions[1]) == Has{"shared.h:// shared"});
  golden.add("why dee's needs review", download.submissions[3].review_reason);
  golden.add("the notes on dee's", text::joined(download.submissions[3].notes, "\n"));
  REQUIRE(download.warnings.size() == 1);
  golden.add("the warning", download.warnings[0]);
}

TEST_CASE("places with one id are one submission") {
  CHECK(summary(read_as_zip({{"ada/bot.cpp", bot("A")},
                             {"ada.cpp", bot("A")},
                             {"bob/bot.cpp", bot("B")},
                             {"bob.cpp", bot("C")}})) == "plain: ada=ada.cpp bob=review");
}

TEST_CASE("a lone folder is a wrapper only if it holds a class") {
  CHECK(summary(read_as_zip({{"ada/bot.cpp", bot("A")}, {"ada/plan.cpp", "int x;"}})) ==
        "plain: ada=bot.cpp+plan.cpp");
  CHECK(summary(read_as_zip({{"ada/src/a.cpp", bot("A")}, {"ada/lib/b.cpp", "int x;"}})) ==
        "plain: ada=lib/b.cpp+src/a.cpp");
  CHECK(summary(read_as_zip({{"ada/bot.cpp", bot("A")}, {"ada/bot2.cpp", bot("B")}})) == "plain: ada=review");
  CHECK(summary(read_as_folder({{"ada/one.cpp", bot("A")}, {"ada/two.cpp", bot("B")}})) ==
        "plain: ada=review");
  CHECK(summary(read_as_folder({{"ada/hw1/a.cpp", bot("A")}})) == "plain: ada=a.cpp");
  CHECK(summary(read_as_zip({{"x/ada.cpp", bot("A")}, {"x/botha.cpp", bot("B")}})) ==
        "plain: ada=ada.cpp botha=botha.cpp");
  CHECK(summary(read_as_zip({{"x/y/ada/a.cpp", bot("A")}, {"x/y/bob/b.cpp", bot("B")}})) ==
        "plain: ada=a.cpp bob=b.cpp");
  CHECK(summary(read_as_zip({{"submissions/ada/a.cpp", bot("A")}})) == "plain: ada=a.cpp");
  CHECK(summary(read_as_zip({{"given/ada/a.cpp", bot("A")}})) == "plain: ada=a.cpp");
}

TEST_CASE("a student's file name does not make a plain class a platform's") {
  CHECK(summary(read_as_zip(
            {{"ada/try_1_2_final.cpp", bot("A")}, {"bob/b.cpp", bot("B")}, {"cy_1_2_x.cpp", bot("C")}})) ==
        "plain: ada=try_1_2_final.cpp bob=b.cpp cy_1_2_x=cy_1_2_x.cpp");
}

TEST_CASE("Canvas names give the user id, whatever digits and underscores surround it") {
  Golden golden("canvas");
  const Download download = read_every_way({{"de_la_cruzjosé_LATE_1001_500001_my_bot_2.cpp", bot("A")},
                                            {"bob_1002_500002_2024_10_bot.cpp", bot("B")},
                                            {"student_3_1003_500003_bot.cpp", bot("C")},
                                            {"dee_1004_text.html", "<p>"},
                                            {"eve_LATE_1005_500005_link.html", "<p>"},
                                            {"fay_1006_500006_work.zip", make_zip({{"w/bot.cpp", bot("F")}})},
                                            {"LATE_anon_a1B2c_500007_bot.cpp", bot("G")},
                                            {"emailed.cpp", bot("H")}});
  REQUIRE(summary(download) ==
          "canvas: 1001=my_bot_2.cpp 1002=2024_10_bot.cpp 1003=bot.cpp 1004=review "
          "1005=review 1006=bot.cpp a1B2c=bot.cpp");
  CHECK(download.submissions[0].name == "de_la_cruzjosé");
  CHECK(download.submissions[2].name == "student_3");
  std::string late;
  for (const Submission& one : download.submissions) late += one.late == true ? 'L' : '-';
  CHECK(late == "L---L-L");
  golden.add("the warnings", text::joined(download.warnings, "\n"));
  CHECK(summary(read_as_zip({{"s_1_1001_5001_a.cpp", bot("A")}, {"s_002_1002_5002_a.cpp", bot("A")}})) ==
        "canvas: 1001=a.cpp 1002=a.cpp");
  CHECK(summary(read_as_zip({{"ada_7_9_a.cpp", bot("A")}, {"bob_7_10_a.cpp", bot("B")}})) ==
        "canvas: 7=review");
}

TEST_CASE("the later of Canvas's uploads of one name counts") {
  Golden golden("later-upload");
  const Download download = read_every_way(
      {{"ada_1_100_bot-1.cpp", bot("New", "#include \"bot.h\"")},
       {"ada_1_99_bot.cpp", bot("Old")},
       {"ada_1_101_bot-2.h", "// new"},
       {"ada_1_98_bot-1.h", "// old"},
       {"bob_2_200_part-1.cpp", bot("B", "#include \"t-1.h\"\n#include \"t-2.h\"\nint f() {}")},
       {"bob_2_201_part-2.cpp", "int g() {}"},
       {"bob_2_202_t-1.h", "// one"},
       {"bob_2_203_t-2.h", "// two"},
       {"cy_3_300_w.zip", "broken"},
       {"cy_3_301_w-1.zip", make_zip({{"c.cpp", bot("C")}})},
       {"dee_4_400_a.cpp", bot("A")},
       {"dee_4_401_b.cpp", bot("B")}});
  REQUIRE(summary(download) == "canvas: 1=bot-1.cpp 2=part-1.cpp+part-2.cpp 3=c.cpp 4=review");
  CHECK(code_of(download.submissions[0]) == Has{"ARENA_BOT(New)\nbot.h:// new"});
  golden.add("the notes on ada's", text::joined(download.submissions[0].notes, "\n"));
  CHECK(code_of(download.submissions[1]) == Has{"t-1.h:// onet-2.h:// two"});
}

TEST_CASE("Moodle's folders and flat names give the participant id") {
  const Download download =
      read_every_way({{"Zoe\xCC\x88 O_Neil_11_assignsubmission_file/src/bot.cpp", bot("A")},
                      {"Bob_12_assignsubmission_file_/bot.cpp", bot("B")},
                      {"Bob_12_assignsubmission_onlinetext_/onlinetext.html", "x"},
                      {"Participant_13_assignsubmission_file_my_1_2_bot.cpp", bot("C")},
                      {"Dee_14_assignsubmission_onlinetext/onlinetext.html", "x"}});
  REQUIRE(summary(download) == "moodle: 11=bot.cpp 12=bot.cpp 13=my_1_2_bot.cpp 14=review");
  CHECK(download.submissions[0].name == "Zoë O_Neil");
}

TEST_CASE("Blackboard's latest attempt counts") {
  Golden golden("blackboard");
  const Download download =
      read_every_way({{"HW_1_a_l_attempt_2026-01-02-10-00-00_old.cpp", bot("Old")},
                      {"HW_1_a_l_attempt_2026-01-03-09-00-00_new.cpp", bot("New")},
                      {"HW_1_a_l_attempt_2026-01-03-09-00-00.txt", "Name: Ada L (a_l)\r\n"},
                      {"HW_1_a_m_attempt_2026-01-02-10-00-00.txt", ""}});
  REQUIRE(summary(download) == "blackboard: a_l=new.cpp a_m=review");
  CHECK(download.submissions[0].name == "Ada L");
  golden.add("the notes on a_l's", text::joined(download.submissions[0].notes, "\n"));
  CHECK(summary(read_as_zip({{"HW_1_ada_attempt_2026-01-02-10-00-00_a.cpp", bot("A")}})) ==
        "blackboard: ada=a.cpp");
}

TEST_CASE("each of Gradescope's submitters gets a row") {
  const std::string metadata = R"(---
submission_9:
  :submitters:
  - {":name": Ada, ":sid": '007', ":email": ada@example.edu}
  - :name: Bob
    :sid:
    :email: bob@example.edu
  :created_at: 2026-01-02 10:00:00.000000000 Z
submission_10:
  :submitters:
  - {":name": Cy, ":sid": '007', ":email": cy@example.edu}
submission_11:
  :submitters:
  - {":name": Dee, ":sid": 4}
)";
  const Download download = read_every_way({{"assignment_1_export/submission_metadata.yml", metadata},
                                            {"assignment_1_export/submission_9/a.cpp", bot("A")},
                                            {"assignment_1_export/submission_10/c.cpp", bot("C")},
                                            {"assignment_1_export/submission_12/e.cpp", bot("E")}});
  REQUIRE(summary(download) ==
          "gradescope: 007=a.cpp 4=review bob@example.edu=a.cpp cy@example.edu=c.cpp submission_12=e.cpp");
  CHECK(code_of(download.submissions[2]) == Has{"ARENA_BOT(A)"});
  CHECK(download.warnings.size() == 2);
  CHECK(refusal([] {
          read_as_zip({{"submission_metadata.yml", "a: ["}});
        }) == Has{"submission_metadata.yml:"});
}

TEST_CASE("a download without students is refused") {
  Golden golden("no-students");
  const Scratch scratch;
  golden.add("an empty folder", refusal([&] { read_download(scratch.path()); }));
  golden.add("no such folder", refusal([&] { read_download(scratch / "none"); }));
  golden.add("a source file", refusal([&] { read_download(scratch.write("a.cpp", "")); }));
  golden.add("a zip of notes.txt", refusal([] { read_as_zip({{"notes.txt", ""}}); }));
}

TEST_CASE("one upload is a folder, a file or an archive") {
  Golden golden("one-upload");

  const Scratch scratch;
  const fs::path file = scratch.write("ada/work/bot.cpp", bot("A"));
  const Submission folder = read_submission(scratch / "ada/");
  CHECK(folder.id == "ada");
  CHECK(folder.sources.value_or(Sources{}).folder == fs::canonical(file.parent_path()));
  CHECK(code_of(folder) == "bot.cpp:" + bot("A"));
  CHECK(code_of(read_submission(file)) == code_of(folder));
  CHECK(code_of(read_submission(scratch.write("a.zip", make_zip({{"x/bot.cpp", bot("A")}})))) ==
        code_of(folder));
  golden.add("a damaged zip", read_submission(scratch.write("b.zip", "PK")).review_reason);
  golden.add("a PDF", read_submission(scratch.write("c.pdf", "")).review_reason);
  golden.add("no such file", refusal([&] { read_submission(scratch / "none"); }));
}

}  // namespace
}  // namespace arena::test
