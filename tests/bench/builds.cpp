#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "bench/baselines.hpp"
#include "bench/benchmarks.hpp"

namespace arena::bench {

void measure_builds() {
  const Stand stand;
  const Cores two(2);
  const std::string bot =
      "#include <iostream>\n" + read_file(test::source_folder() / "bots/cakes/perfect.cpp", mebibyte);
  int edits = 0;
  const auto after_an_edit = [&](const std::vector<std::string>& command) {
    stand.write("bot.cpp", bot + fmt::format("int edit = {};\n", ++edits));
    const Usage usage = stand.arena(command);
    if (usage.status != 0) throw MachineError("a right bot failed: " + stand.read("out") + stand.read("err"));
    return usage.seconds;
  };
  const std::vector<std::string> build{"build", "bot.cpp", "-o", "bot.so"};
  const std::vector<std::string> check{"check", "bot.cpp"};
  std::array<std::vector<double>, 6> rounds;
  auto& [plain, first_build, first_check, builds, released_checks, checks] = rounds;
  for (int round = 0; round < 9; ++round) {
    fs::remove_all(stand / "cache");
    first_check.push_back(after_an_edit(check));
    fs::remove_all(stand / "cache");
    first_build.push_back(after_an_edit(build));
    after_an_edit(check);
    builds.push_back(after_an_edit(build));
    plain.push_back(plain_compile(stand / "bot.cpp"));
    released_checks.push_back(after_an_edit({"check", "bot.cpp", "--rubric", released_rubric()}));
    checks.push_back(after_an_edit(check));
  }
  const auto shown = [](const std::vector<double>& times) { return fmt::format("{:.2f} s", median(times)); };
  const auto row = [&](const char* work, const std::vector<double>& times, double target) {
    at_most(work, shown(times), "plain g++ " + shown(rounds[0]), median(times) / median(rounds[0]), target);
  };
  row("Building an edited cakes bot", builds, 0.4);
  row("Edit to verdict, the rubric of 1.0.0", released_checks, 0.6);
  row("Edit to verdict, the bundled rubric", checks, 1.2);
  observe("  the first build, with an empty cache", shown(first_build));
  observe("  the first verdict, with an empty cache", shown(first_check));
}

}  // namespace arena::bench
