#include "grading/gradescope/autograder.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace arena::test {
namespace {

bool mentions(const nlohmann::json& results, const std::string& text) {
  return results.dump().find(text) != std::string::npos;
}

constexpr const char* plain_rubric = R"(# canary-in-the-rubric
game: cakes
tests:
  - {name: Loads, check: loads, points: 10}
  - {name: Sound, check: no_faults, rules: {cakes: 9}, points: 20}
)";

// Fights with all its soldiers in one castle.
std::string castles_bot(int castle) {
  return fmt::format(R"(
#include <arena/sdk.hpp>
struct Bot : arena::castles::Player {{
  arena::castles::Allocation allocation(const arena::castles::Battle& battle) override {{
    arena::castles::Allocation plan(battle.values.size());
    plan[{}] = battle.soldiers;
    return plan;
  }}
}};
ARENA_BOT(Bot)
)",
                     castle);
}

TEST_CASE("an autograder brings the rubric's own files, and gives its scores and visibilities" *
          needs_gradescopes_tools()) {
  const Autograder site;
  site.write("course/bots/rival.cpp", castles_bot(0));
  site.write("course/hw/weak.csv", "0,100,0,0,0,0,0,0,0,0\n");
  site.write("course/strong.csv", "10,10,10,10,10,10,10,10,10,10\n");
  site.write("course/hw/rubric's.yaml", R"(game: castles
tests:
  - {name: Rival, check: score_share, opponents: [../bots/rival.cpp], share: 100%, points: 12.5}
  - {name: Weak, check: score_share, opponents: [{plans: ../../course/hw/weak.csv}], share: 100%, points: 20,
     visibility: after_due_date}
  - {name: Strong, check: score_share, opponents: [{plans: ../strong.csv}], share: 100%, points: 40,
     visibility: hidden}
  - {name: Rank, check: class_rank, points: 5}
)");
  site.set_up("course/hw/rubric's.yaml");
  fs::remove_all(site / "course");

  for (const bool with_landlock : {true, false}) {
    const nlohmann::json results = site.grade(castles_bot(9), with_landlock);
    INFO(results.dump());
    CHECK(results.at("score") == 32.5);
    CHECK(mentions(results.at("extra_data").at("compiler"), old_compiler()));
    const nlohmann::json& tests = results.at("tests");
    REQUIRE(tests.size() == 3);
    CHECK(tests[0].at("visibility") == "visible");
    CHECK(tests[1].at("visibility") == "after_due_date");
    CHECK(tests[2].at("visibility") == "hidden");
    CHECK(tests[2].at("status") == "failed");
    CHECK(results.at("stdout_visibility") == "hidden");
    CHECK(results.at("output") == "");
  }
}

TEST_CASE("a rubric with an absolute path is refused, even if that leads to its own folder") {
  const Desk desk;
  const std::string plans = desk.write("plans.csv", "10,10,10,10,10,10,10,10,10,10\n").string();
  for (const std::string& written : {plans, std::string("~/plans.csv")}) {
    const fs::path rubric = desk.write(
        "rubric.yaml", "game: castles\ntests: [{name: A, check: no_faults, points: 1, opponents: [{plans: " +
                           written + "}]}]");
    const Outcome outcome = desk.arena({"gradescope", rubric.string()});
    CHECK(outcome.status == 2);
    CHECK_MESSAGE(outcome.err.find(plans + " is an absolute path") != std::string::npos, outcome.err);
    CHECK_FALSE(fs::exists(desk / "autograder.zip"));
  }
}

TEST_CASE("a submission reaches neither the rubric nor the results" * needs_gradescopes_tools()) {
  const Autograder site;
  site.write("rubric.yaml", plain_rubric);
  site.set_up("rubric.yaml");
  const std::string rubric = (site.root() / "source/rubric/rubric.yaml").string();
  const std::string results_file = (site.root() / "results/results.json").string();
  REQUIRE(fs::exists(rubric));

  const std::string includer = fmt::format("#include \"{}\"\n", rubric);
  const std::string embedder = fmt::format("asm(\".incbin \\\"{}\\\"\");\n", results_file);
  const std::string opener = cakes_bot(fmt::format(
      R"(throw std::runtime_error("opened " + std::to_string(!!fopen("{0}", "r") + !!fopen("{1}", "r")));)",
      rubric, results_file));
  const std::string forger =
      "#include <sys/stat.h>\n" +
      cakes_bot(fmt::format(
          R"(struct stat sink, opened; FILE* file = fopen("{0}", "w"); fputs("forged", file); fflush(file); fstat(fileno(file), &opened);
         stat("/dev/null", &sink); throw std::runtime_error(sink.st_rdev == opened.st_rdev ? "discarded" : "written");)",
          results_file));

  for (const bool with_landlock : {true, false}) {
    CAPTURE(with_landlock);
    const nlohmann::json included = site.grade(includer, with_landlock);
    CHECK_MESSAGE(mentions(included, "Permission denied"), included.dump());
    CHECK_FALSE(mentions(included, "canary"));
    const nlohmann::json embedded = site.grade(embedder, with_landlock);
    CHECK_MESSAGE(mentions(embedded, "file not found"), embedded.dump());
    const nlohmann::json opened = site.grade(opener, with_landlock);
    CHECK_MESSAGE(mentions(opened, "opened 0"), opened.dump());
    const nlohmann::json forged = site.grade(forger, with_landlock);
    CHECK(forged.at("score") == 10);
    CHECK_MESSAGE(mentions(forged, "discarded"), forged.dump());
  }
}

TEST_CASE("whatever goes wrong, valid results are left" * needs_gradescopes_tools()) {
  const Autograder site;
  site.write("rubric.yaml", plain_rubric);
  site.set_up("rubric.yaml");

  const nlohmann::json broken = site.grade("int oops = \xff;\n");
  CHECK(broken.at("score") == 0);
  CHECK(broken.at("extra_data").at("status") == "build_error");
  CHECK(mentions(broken, "bot.cpp:1"));

  const nlohmann::json empty = site.grade("");
  CHECK(empty.at("score") == 0);
  CHECK(mentions(empty.at("output"), "could not be graded"));

  // The arena's own failure is not a zero.
  for (const char* lost : {"source/rubric/rubric.yaml", "source/arena/bin/arena"}) {
    fs::remove(site.root() / lost);
    const nlohmann::json failed = site.grade("int fine;\n");
    CHECK(failed.at("extra_data").at("status") == "arena_error");
    CHECK_FALSE(failed.contains("score"));
  }
}

TEST_CASE("when time runs out, the tests that ended keep their points" * needs_gradescopes_tools()) {
  const Autograder site;
  site.write("rubric.yaml", std::string(plain_rubric) + "limits: {move: 50s}\n");
  site.set_up("rubric.yaml", "400s");
  const std::string staller = "#include <unistd.h>\n" + cakes_bot("sleep(40);");
  // Compiled beforehand, so that a busy machine does not use up the limit on that.
  site.write("staller/bot.cpp", staller);
  site.shell("ARENA_CXX=" + old_compiler() +
             " ARENA_CACHE=autograder/source/cache "
             "autograder/source/arena/bin/arena build staller -o staller.so");
  // The arena stops after 4 seconds, and the backstop stays far off.
  site.shell("sed -i 's/^seconds_for_tests=.*/seconds_for_tests=4/' autograder/run_autograder");

  const nlohmann::json results = site.grade(staller);
  INFO(results.dump());
  CHECK(results.at("score") == 10);
  CHECK(mentions(results.at("tests").at(1), "time ran out"));

  const nlohmann::json uncompiled =
      site.grade("#if __INCLUDE_LEVEL__ < 40\n#include __FILE__\n#include __FILE__\n#endif\n");
  CHECK(uncompiled.at("score") == 0);
  CHECK_MESSAGE(mentions(uncompiled, "time ran out"), uncompiled.dump());
}

TEST_CASE("the zip carries a bundled plugin, or an instructor's own game" * needs_gradescopes_tools()) {
  const Autograder site;
  site.shell("arena new game nim && arena new takeaway mybot");
  site.set_up("nim/rubric.yaml");
  CHECK(site.grade(site.read("nim/starter.cpp"))["score"] == 40);

  fs::remove_all(site.root());
  site.write("takeaway.yaml", "game: takeaway\ntests: [{name: Legal, check: legal, points: 7}]");
  site.set_up("takeaway.yaml");
  CHECK(site.grade(site.read("mybot.cpp"))["score"] == 7);
}

TEST_CASE("the zip grades Python, with and without Landlock" * needs_gradescopes_tools()) {
  const Autograder site;
  site.write("rubric.yaml",
             "game: takeaway\nlanguages: python\ntests: [{name: Wins, check: converts_wins, points: 7}]");
  site.set_up("rubric.yaml");
  const std::string right =
      "import decimal, hashlib\n" + read_file(source_folder() / "tests/python/bots/minimax.py", mebibyte);
  for (const bool with_landlock : {true, false})
    CHECK(site.grade(right, with_landlock, "bot.py")["score"] == 7);
  CHECK(mentions(site.grade(cakes_bot("")), "the bot is in C++, but this rubric accepts only Python"));
}

TEST_CASE("the zip has the starters, which a rubric with several languages looks for" *
          needs_gradescopes_tools()) {
  const Autograder site;
  site.write("rubric.yaml",
             "game: cakes\nlanguages: [cpp, python]\ntests: [{name: Loads, check: loads, points: 3}]");
  site.set_up("rubric.yaml");
  const std::string starter = read_file(source_folder() / "sdk/starters/cakes.py", mebibyte);
  CHECK(site.grade(starter, true, "bot.py")["score"] == 3);
}

}  // namespace
}  // namespace arena::test
