#include "platforms/downloads.hpp"
#include "support/golden.hpp"

namespace arena::test {
namespace {

TEST_CASE("Canvas's suffix may be a UUID, and may follow a dot in the name") {
  const std::string uuid = "-3f2b8c1e-9d4a-4e7b-a1c6-0b5d7e8f9a21";
  const Download download = read_every_way(
      {{"ada_1_100_bot-7.cpp", bot("Old")},
       {"ada_1_101_bot" + uuid + ".cpp", bot("New", "#include \"bot.h\"\n#include \"v1.2.h\"")},
       {"ada_1_102_bot" + uuid + ".h", "// bot"},
       {"ada_1_103_v1.2-1.h", "// dotted"},
       {"bob_2_200_w.zip", "broken"},
       {"bob_2_201_w" + uuid + ".zip", make_zip({{"b.cpp", bot("B")}})}});
  REQUIRE(summary(download) == "canvas: 1=bot" + uuid + ".cpp 2=b.cpp");
  CHECK(code_of(download.submissions[0]) == Has{"ARENA_BOT(New)\nbot.h:// botv1.2.h:// dotted"});
}

TEST_CASE("Blackboard's word for an attempt may be in any language") {
  for (const std::string word : {"poging", "Versuch", "尝试", "lần thử"}) {
    const std::string middle = "_" + word + "_2026-01-05-14-30-00";
    CHECK(summary(read_every_way({{"HW_1_ada" + middle + "_bot.cpp", bot("A")},
                                  {"HW_1_ada" + middle + ".txt", "Naam: Ada Quill (ada)"},
                                  {"HW_1_b_m" + middle + "_my_bot.cpp", bot("B")}})) ==
          "blackboard: ada=bot.cpp b_m=my_bot.cpp");
  }
}

TEST_CASE("names before a time are not taken for Blackboard's word") {
  CHECK(read_as_zip({{"hw_bot_ada_2026-01-05-14-30-00_x.cpp", bot("A")},
                     {"hw_bot_bob_2026-01-05-14-31-00_x.cpp", bot("B")}})
            .submissions.size() == 2);
  CHECK(read_as_zip({{"ada_bot_2026-01-05-14-30-00.cpp", bot("A")}}).layout == "plain");
}

TEST_CASE("what follows the submitters in Gradescope's metadata cannot spoil the export") {
  const std::string metadata =
      "---\nsubmission_1:\n  :submitters:\n  - :name: Ada\n    :sid: '1'\n  :results:\n    output: |+\n"
      "      \tindented\n\n...\n---\nsubmission_2:\n  :score: 1\n  :submitters:\n  - :name: Bo\n    :sid: "
      "'2'\n...\n"
      "submission_3:\n  :submitters:\n  - :name: Cy\n    :sid: '3'\n";
  CHECK(summary(read_every_way({{"submission_metadata.yml", metadata},
                                {"submission_1/a.cpp", bot("A")},
                                {"submission_2/b.cpp", bot("B")}})) ==
        "gradescope: 1=a.cpp 2=b.cpp 3=review");
}

TEST_CASE("Moodle's folders with one number and two names are not mixed") {
  CHECK(summary(read_as_zip({{"Ada_12_assignsubmission_file/a.cpp", bot("A")},
                             {"Team_12_assignsubmission_file/b.h", ""}})) == "moodle: 12=review");
}

TEST_CASE("a stated layout overrules the guess, and a doubtful guess points to it") {
  Golden golden("guesses");
  const Scratch scratch;
  scratch.write("alike/hw_1_2_ada.cpp", bot("A"));
  scratch.write("alike/hw_1_2_bob.cpp", bot("B"));
  golden.add("alike", text::joined(read_download(scratch / "alike").warnings, "\n"));
  const Download plain = read_download(scratch / "alike", "plain");
  CHECK(summary(plain) == "plain: hw_1_2_ada=hw_1_2_ada.cpp hw_1_2_bob=hw_1_2_bob.cpp");
  CHECK(plain.warnings.empty());
  golden.add("alike, with --layout moodle", refusal([&] { read_download(scratch / "alike", "moodle"); }));

  for (const char* name : {"ada_1_2_bot.cpp", "staff.cpp", "starter.cpp"})
    scratch.write(fs::path("few") / name, bot("A"));
  golden.add("few", text::joined(read_download(scratch / "few").warnings, "\n"));
  CHECK(summary(read_download(scratch / "few", "canvas")) == "canvas: 1=bot.cpp");

  scratch.write("lone/lab/a.cpp", bot("A"));
  CHECK(summary(read_download(scratch / "lone", "plain")) == "plain: lab=a.cpp");
}

}  // namespace
}  // namespace arena::test
