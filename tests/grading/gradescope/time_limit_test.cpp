#include <doctest/doctest.h>

#include <csignal>
#include <functional>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/golden.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

// One student's upload, already in the cache, whose only test takes a second or so.
struct Upload : Desk {
  Upload() {
    write("rubric.yaml",
          "game: cakes\nlimits: {move: 50s}\n"
          "tests: [{name: Sound, check: no_faults, rules: {cakes: 9}, points: 20}]\n");
    write("upload/bot.cpp",
          "#include <unistd.h>\n" + cakes_bot("static const int once = usleep(600'000); (void)once;"));
    shell("arena build upload -o bot.so");
  }

  // Gives the exit status. `meanwhile` is called once the first results are there, and so the clock runs.
  int grade(const std::string& time_limit, const std::function<void(Child&)>& meanwhile) {
    Running grading = start({"autograde", "rubric.yaml", "upload", "-o", "results.json", "--time-limit",
                             time_limit, "--allow-unprotected"});
    while (!fs::exists(path() / "results.json")) REQUIRE_FALSE(grading.process().wait_for(10ms));
    meanwhile(grading.process());
    const Outcome outcome = grading.finish();
    staffs_log = outcome.err;
    return outcome.status;
  }
  std::string staffs_log;

  nlohmann::json results() const { return nlohmann::json::parse(read("results.json")); }
};

TEST_CASE_FIXTURE(Desk,
                  "a time-out that Gradescope does not offer is refused" * test::needs_program("unzip")) {
  Golden golden("too-long");
  write("rubric.yaml", "game: cakes\ntests: [{name: Loads, check: loads, points: 1}]\n");
  for (const std::string limit : {"2401s", "41min", "24h", "25h"}) {
    golden.add(shell("arena gradescope rubric.yaml --time-limit " + limit, 2));
    CHECK_FALSE(fs::exists(path() / "autograder.zip"));
  }
  CHECK(
      shell("arena gradescope rubric.yaml --time-limit 40min; unzip -p autograder.zip run_autograder").out ==
      Has{"\nseconds=2400\nseconds_for_tests=1920\n"});
}

TEST_CASE_FIXTURE(Upload, "a pause longer than the autograder's time limit costs no points") {
  const auto pause = [](Child& grading) {
    grading.signal(SIGSTOP);
    std::this_thread::sleep_for(8500ms);
    grading.signal(SIGCONT);
  };
  CHECK(grade("8s", pause) == 0);
  CHECK_MESSAGE(results().at("score") == 20, results().dump());
}

TEST_CASE_FIXTURE(Upload, "time that the machine used before it came to the submission gives no score") {
  // It is slow to tell its version, which it is asked before any of the student's code is built.
  const fs::path compiler = write("slow-g++", "#!/bin/sh\nsleep 2\nexec g++ \"$@\"\n");
  fs::permissions(compiler, fs::perms::owner_all);
  environment.push_back("ARENA_CXX=" + compiler.string());
  CHECK(grade("1s", [](Child&) {}) == 3);
  CHECK(results().at("extra_data").at("status") == "arena_error");
  CHECK(staffs_log == Has{"before the submission was built"});
  CHECK_FALSE(results().contains("score"));
}

TEST_CASE_FIXTURE(Upload, "an interrupted autograder exits 130, and gives no score") {
  CHECK(grade("1min", [](Child& grading) { grading.signal(SIGTERM); }) == 130);
  CHECK_FALSE(results().contains("score"));
}

}  // namespace
}  // namespace arena::test
