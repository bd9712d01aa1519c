// The compiler and the linker tell which of a folder's files a bot needs.
#include <map>
#include <nlohmann/json.hpp>

#include "base/text/words.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {
namespace {

using Files = std::map<std::string, std::string>;

// It plays legally only if the expression is 7.
std::string bot_that_asks(const std::string& declarations, const std::string& expression) {
  return "#include <arena/sdk.hpp>\n" + declarations + '\n' +
         cakes_bot("if (" + expression + " != 7) return 0;");
}

const std::string asks_for_best = bot_that_asks("int best();", "best()");
const std::string right_best = "int best() { return 7; }\n";
const std::string wrong_best = "int best() { return 8; }\n";
const std::string a_main = "int main() {}\n";
const std::string stops_at_loading = "#include <cstdlib>\nstatic int stop = (std::abort(), 0);\n";

struct Folders : Desk {
  // Gives each student's row, by id.
  std::map<std::string, nlohmann::json> grade(const std::map<std::string, Files>& students) const {
    write(
        "rubric.yaml",
        "{game: cakes, tests: [{name: Legal, check: legal, points: 1, positions_up_to: 3, lines_up_to: 3}]}");
    for (const auto& [id, files] : students) {
      for (const auto& [name, code] : files) write(fs::path("class") / id / name, code);
    }
    const nlohmann::json grades =
        shell("arena grade rubric.yaml class --layout plain --out out --format json --allow-unprotected")
            .json();
    std::map<std::string, nlohmann::json> rows;
    for (const nlohmann::json& row : grades.at("students")) rows[row.at("id")] = row;
    return rows;
  }
};

}  // namespace

TEST_CASE_FIXTURE(Folders, "a bot gets every file that it needs, and nothing is left out") {
  const auto rows =
      grade({{"main under ifdef",
              {{"bot.cpp", bot_that_asks("extern int usual;", "usual")},
               {"table.cpp", "int usual = 7;\n#ifdef LOCAL_TEST\n" + a_main + "#endif\n"}}},
             {"two helpers with a main",
              {{"bot.cpp", asks_for_best},
               {"a.cpp", "extern int deep;\nint best() { return deep; }\n" + a_main},
               {"b/a.cpp", "int deep = 7;\n" + a_main}}},
             {"only an initialiser",
              {{"bot.cpp", bot_that_asks("int chosen;", "chosen")},
               {"choose.cpp", "extern int chosen;\nstatic int done = chosen = 7;\n"}}},
             {"a helper that includes another",
              {{"bot.cpp", bot_that_asks("int best(), more();", "best() + more()")},
               {"best.cpp", right_best},
               {"more.cpp", "#include \"best.cpp\"\nint more() { return 0; }"}}},
             {"an instantiation",
              {{"bot.cpp", bot_that_asks("template <class T> T best();", "best<int>()")},
               {"t.cpp", "template <class T> T best() { return 7; }\ntemplate int best<int>();\n"}}}});
  for (const auto& row : rows) {
    INFO(row.second.dump());
    CHECK(row.second.at("score") == 1);
    CHECK(row.second.at("notes").empty());
  }
}

TEST_CASE_FIXTURE(Folders,
                  "programs and drafts beside a bot are left out, with a note that outlasts a regrade") {
  const std::map<std::string, Files> students{
      {"broken",
       {{"bot.cpp", asks_for_best},
        {"best.cpp", right_best},
        {"stray.cpp", "#include <absent.h>\n" + a_main}}},
      {"program",
       {{"bot.cpp", asks_for_best},
        {"best.cpp", right_best},
        {"stray.cpp", stops_at_loading + wrong_best + a_main}}},
      {"includer",
       {{"bot.cpp", asks_for_best},
        {"best.cpp", right_best},
        {"stray.cpp", "#include \"bot.cpp\"\n#include \"best.cpp\"\n" + stops_at_loading + a_main}}},
      {"draft", {{"bot.cpp", asks_for_best + right_best}, {"stray.cpp", stops_at_loading + wrong_best}}},
      {"draft of a method",
       {{"bot.cpp", asks_for_best + right_best},
        {"stray.cpp",
         stops_at_loading + "struct Bot { int move(int, int); };\nint Bot::move(int, int) { return 0; }"}}},
      {"test of a helper",
       {{"bot.cpp", asks_for_best},
        {"best.cpp", right_best},
        {"stray.cpp", "#include \"best.cpp\"\nint add_test();\nstatic int test = add_test();"}}},
      {"unfinished",
       {{"bot.cpp", asks_for_best + right_best},
        {"stray.cpp", "int add_test();\nstatic int test = add_test();"}}},
      {"draft of the class",
       {{"bot.cpp", asks_for_best + right_best},
        {"stray.cpp",
         text::replaced(cakes_bot("return 0;"), "ARENA_BOT(Bot)", "Bot* make() { return new Bot; }")}}}};
  for (int grading = 0; grading < 2; ++grading) {
    for (const auto& row : grade(students)) {
      INFO(row.second.dump());
      CHECK(row.second.at("score") == 1);
      REQUIRE(row.second.at("notes").size() == 1);
      CHECK(row.second.at("notes")[0].get<std::string>() == Has{"stray.cpp was left out"});
    }
  }
}

TEST_CASE_FIXTURE(Folders, "a file that includes the bot's stands in for it where that will not do alone") {
  const std::string bare = text::replaced(asks_for_best, "#include <arena/sdk.hpp>\n", "");
  for (const auto& row :
       grade({{"header", {{"bot.hpp", asks_for_best}, {"a.cpp", "#include \"bot.hpp\"\n" + right_best}}},
              {"part",
               {{"b.cpp", text::replaced(bare, "int best();", "")},
                {"all.cpp", "#include <arena/sdk.hpp>\n" + right_best + "#include \"b.cpp\"\n"}}}}))
    CHECK_MESSAGE(row.second.at("score") == 1, row.second.dump());
}

TEST_CASE_FIXTURE(Folders, "the build with run-time checks has the same files") {
  write("bot/bot.cpp", bot_that_asks("int chosen;", "chosen"));
  write("bot/choose.cpp", "extern int chosen;\nstatic int done = chosen = chosen + 7;\n");
  write("bot/stray.cpp", "#include <absent.h>\n");
  write("rubric.yaml",
        "{game: cakes, tests: [{name: Defined, check: no_undefined_behaviour, points: 1, positions_up_to: 3, "
        "lines_up_to: 3}]}");
  CHECK(shell("arena check bot --rubric rubric.yaml").out == Has{"absent.h"});
}

TEST_CASE_FIXTURE(Folders, "a needed file's errors are shown, and no rival definition wins unseen") {
  auto rows =
      grade({{"broken",
              {{"bot.cpp", asks_for_best},
               {"best.cpp", "int best() { return seven; }"},
               {"a_test.cpp", "broken\n" + a_main}}},
             {"twice", {{"bot.cpp", asks_for_best}, {"best.cpp", right_best}, {"old.cpp", wrong_best}}},
             {"versions",
              {{"bot.cpp", asks_for_best}, {"a/f.cpp", wrong_best}, {"b/f.cpp", right_best + a_main}}}});
  CHECK(rows["broken"]["status"] == "build_error");
  CHECK(rows["broken"]["reason"].get<std::string>() == Has{"best.cpp:1:"});
  CHECK(rows["twice"]["status"] == "build_error");
  CHECK(rows["twice"]["reason"].get<std::string>() == Has{"multiple definition"});
  CHECK(rows["versions"]["status"] == "needs_review");
  CHECK(rows["versions"]["reason"].get<std::string>() == Has{"a/f.cpp or b/f.cpp"});
  write("out/adjustments.yaml", "versions: {use: b/f.cpp}");
  CHECK(grade({})["versions"]["score"] == 1);
}

}  // namespace arena::test
