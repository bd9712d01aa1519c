#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "bench/baselines.hpp"
#include "bench/benchmarks.hpp"

namespace arena::bench {

void measure_builds() {
  const Stands stands;
  const Cores two(2);
  const std::string bot =
      "#include <iostream>\n" + read_file(test::source_folder() / "bots/cakes/perfect.cpp", mebibyte);
  int edits = 0;
  const auto after_an_edit = [&](const std::vector<std::string>& command, bool has_cache) {
    return [&, command, has_cache](const Stand& stand) {
      if (!has_cache) fs::remove_all(stand / "cache");
      stand.write("bot.cpp", bot + fmt::format("int edit = {};\n", ++edits));
      const Usage usage = stand.arena(command);
      if (usage.status != 0)
        throw MachineError("a right bot failed: " + stand.read("out") + stand.read("err"));
      return usage.seconds;
    };
  };
  const std::vector<std::string> build{"build", "bot.cpp", "-o", "bot.so"};
  const std::vector<std::string> check{"check", "bot.cpp"};
  const Baseline plain{"plain g++", [&] { return plain_compile(stands[0] / "bot.cpp"); }};
  compare({"The first build, with an empty cache", 81, plain, allowed_for_builds}, stands,
          after_an_edit(build, false));
  compare({"The first verdict, with an empty cache", 5, plain, allowed_for_cakes_checks}, stands,
          after_an_edit(check, false));
  std::ranges::for_each(stands, after_an_edit(check, true));
  compare({"Building an edited cakes bot", 21, plain, allowed_for_builds}, stands,
          after_an_edit(build, true));
  compare({"From an edit to the verdict", 9, plain, allowed_for_cakes_checks}, stands,
          after_an_edit(check, true));
}

}  // namespace arena::bench
