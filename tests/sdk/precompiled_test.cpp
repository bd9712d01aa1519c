#include <doctest/doctest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"

namespace arena::test {
namespace {

// Only the precompiled SDK has this macro.
const std::string telltale = "#ifdef ARENA_PRECOMPILED\n#warning precompiled\n#endif\n";

// Each takes minutes, so only `./dev test-toolchains` tries the old one.
std::vector<std::string> compilers() {
  return {environment_variable("ARENA_TEST_OLD_COMPILER").empty() ? "g++" : old_compiler()};
}

struct Workshop : Desk {
  explicit Workshop(const std::vector<std::string>& variables = {}) {
    std::erase_if(environment,
                  [](const std::string& variable) { return variable.starts_with("ARENA_CACHE="); });
    environment.push_back("ARENA_CACHE=" + (path() / "cache").string());
    environment.insert(environment.end(), variables.begin(), variables.end());
  }

  Outcome build(const std::string& source) const {
    write("bot.cpp", source);
    return arena({"build", "bot.cpp", "-o", "bot.so"});
  }

  bool builds_quickly(const std::string& before = "") {
    const Outcome outcome = build(before + cakes_bot("return " + std::to_string(++edits) + ';') + telltale);
    CHECK(outcome.status == 0);
    return outcome.err == Has{"precompiled"};
  }

  int edits = 0;
};

}  // namespace

TEST_CASE("a build on the precompiled SDK has the verdict and messages of one without") {
  const std::string bot = cakes_bot("return 1;");
  for (const std::string& compiler : compilers()) {
    Workshop quick({"ARENA_CXX=" + compiler});
    const Workshop plain({"ARENA_CXX=" + compiler, "ARENA_CACHE_LIMIT=0"});
    CHECK_FALSE(quick.builds_quickly());
    CHECK(quick.builds_quickly("#include <iostream>\n#define MY_LIMIT 100\n"));
    for (const std::string& source :
         {"#define M_PI 3\n" + bot, "#define damage 3\n" + bot, "#define vector list\n" + bot,
          bot + "int cout, map, set, thread;\nusing namespace std;\nint f() { return cout + map; }\n",
          bot + "void f() { int unused; }\n", bot + "#define ARENA_BOT 1\n", bot + "arena::Rpg::Item item;\n",
          bot.substr(bot.find('\n')), "namespace arena { int rng; }\n" + bot}) {
      INFO(compiler, ": ", source);
      const Outcome expected = plain.build(source);
      const Outcome outcome = quick.build(source);
      CHECK(outcome.status == expected.status);
      CHECK(outcome.err == expected.err);
    }
    CHECK(quick.builds_quickly());
  }
}

TEST_CASE("a bot begins with every game's header, whether or not the SDK is precompiled yet") {
  Workshop workshop;
  const std::string before = "#define damage 3\nstatic_assert(sizeof(arena::rpg::Item) > 0);\n";
  CHECK_FALSE(workshop.builds_quickly(before));
  CHECK(workshop.builds_quickly(before));
}

TEST_CASE("a bot may include its own copy of a game's header too, whatever the time") {
  Workshop workshop;
  workshop.write("own/cakes.hpp", read_file(source_folder() / "sdk/include/arena/cakes.hpp", mebibyte));
  const std::string before =
      "#include \"own/cakes.hpp\"\nstatic_assert(std::string_view(__TIMESTAMP__).ends_with(\"2001\"));\n";
  CHECK_FALSE(workshop.builds_quickly(before));
  CHECK(workshop.builds_quickly(before));
}

TEST_CASE("a class is built on a precompiled SDK too, with run-time checks and without") {
  for (const std::string& compiler : compilers()) {
    const Workshop workshop({"ARENA_CXX=" + compiler});
    workshop.write("rubric.yaml",
                   "{game: cakes, tests: [{name: Legal, check: legal, points: 1, positions_up_to: 5},"
                   "{name: Defined, check: no_undefined_behaviour, points: 1, positions_up_to: 5}]}");
    const auto grade = [&](const std::string& ending) {
      for (const char name : std::string("ab"))
        workshop.write(std::string("class/") + name + ".cpp", cakes_bot("") + ending);
      return workshop.arena(
          {"grade", "rubric.yaml", "class", "--out=out", "--jobs=1", "--allow-unprotected", "--format=json"});
    };
    grade("// while one is being made, the other may have to wait for a later command\n");
    grade("");
    const Outcome outcome = grade("#ifndef ARENA_PRECOMPILED\n#error plain\n#endif\n");
    CHECK(outcome.json().at("students").at(0).at("score") == 2);
  }
}

TEST_CASE("a precompiled SDK that was damaged is made again") {
  Workshop workshop;
  workshop.builds_quickly();
  for (const bool looks_untouched : {false, true}) {
    for (const fs::path& file : fs::directory_iterator(workshop / "cache/v1")) {
      if (file.extension() != ".gch") continue;
      const auto sealed_at = fs::last_write_time(file);
      fs::permissions(file, fs::perms::owner_all);
      const std::size_t half = fs::file_size(file) / 2;
      std::fstream(file).seekp(static_cast<std::streamoff>(half)) << std::string(half, '\xFF');
      fs::permissions(file, fs::perms{0444});
      if (looks_untouched) fs::last_write_time(file, sealed_at);
    }
    CHECK_FALSE(workshop.builds_quickly());
    if (looks_untouched) workshop.builds_quickly();
    CHECK(workshop.builds_quickly());
  }
}

}  // namespace arena::test
