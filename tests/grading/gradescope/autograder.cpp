#include "grading/gradescope/autograder.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

namespace arena::test {

Autograder::Autograder() {
  // Everyone may enter /autograder, so only the scripts' own care protects what is in it.
  fs::permissions(path(), fs::perms::others_exec, fs::perm_options::add);
}

void Autograder::unpack(const std::string& rubric, const std::string& time_limit) const {
  const Outcome packed = arena({"gradescope", rubric, "--time-limit", time_limit});
  REQUIRE_MESSAGE(packed.status == 0, packed.err);
  shell(R"(
    umask 022
    mkdir -p autograder/{source,results}
    unzip -q autograder.zip -d autograder/source
    cp autograder/source/run_autograder autograder)");
}

void Autograder::set_up(const std::string& rubric, const std::string& time_limit) const {
  unpack(rubric, time_limit);
  shell("umask 022; bash autograder/source/setup.sh");
}

nlohmann::json Autograder::grade(const std::string& source, bool with_landlock,
                                 const std::string& name) const {
  fs::remove_all(root() / "submission");
  fs::remove(root() / "results" / "results.json");
  fs::create_directory(root() / "submission");
  if (!source.empty()) write("autograder/submission/" + name, source);
  const Outcome outcome =
      Running({ARENA_RESTRICTED,
               {"-1", with_landlock ? "landlock" : "no-landlock", (root() / "run_autograder").string()},
               {"PATH=/usr/bin:/bin", "ARENA_CXX=" + old_compiler()},
               root()},
              "")
          .finish();
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  if (!with_landlock) CHECK(outcome.err.find("Landlock is unavailable") != std::string::npos);
  return nlohmann::json::parse(read("autograder/results/results.json"));
}

Need needs_gradescopes_tools() {
  for (const Need& need : {needs(geteuid() == 0, "not run as root"), needs_program(old_compiler())}) {
    if (!need.unmet.empty()) return need;
  }
  return needs_program("unzip");
}

}  // namespace arena::test
