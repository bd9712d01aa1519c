#include <fmt/core.h>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "bench/benchmarks.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena::bench {
namespace {

double cold_python(const std::vector<std::string>& arguments) {
  const Cores one(1);
  const Invocation command{runtime_of("bot.py").host({}).program, arguments, {"OPENBLAS_NUM_THREADS=1"}};
  return seconds_for([&] {
    if (run_to_end(command).status != 0) throw MachineError("the interpreter failed");
  });
}

// With the standard modules that the warm host has ready.
double cold_interpreter() {
  return cold_python({"-S", "-c",
                      "import bisect, collections, copy, dataclasses, functools, heapq, itertools, math, "
                      "random, time, typing"});
}

void measure_numpy(const Stand& stand) {
  for (int number = 0; number < 24; ++number)
    stand.write(fmt::format("numpy/{}.py", number),
                fmt::format("import numpy\n{}# {}\n", stand.read("modest.py"), number));
  std::vector<double> starts;
  std::vector<double> ratios;
  for (int round = 0; round < 5; ++round) {
    starts.push_back(seconds_per_start(stand, "game: cakes\npackages: numpy\nbots: [numpy/*.py]\n"));
    ratios.push_back(starts.back() / cold_python({"-c", "import numpy"}));
  }
  at_most(fmt::format("Starting a bot with numpy, {:.1f} ms, of a cold interpreter with it",
                      1000 * median(starts)),
          median(ratios), 0.1);
}

void measure_looking_ahead(const Stand& stand) {
  fs::copy(test::source_folder() / "tests/bench/walker.py", stand.path());
  stand.run("game: connect\nlimits: {move: 60s}\nbots: [walker.py, builtin:random]\n", 1);
  const double pace = stand.query("SELECT CAST(text AS REAL) FROM output");
  at_least(fmt::format("A walk through connect in Python, {:.0f},000 positions a second, of a plain port's",
                       pace / 1000),
           stand.query("SELECT CAST(substr(text, instr(text, ' ')) AS REAL) FROM output"), 1.5);
}

}  // namespace

void measure_python() {
  const Stands stands;
  const auto check = [](const Stand& stand, const char* bot) { return stand.arena({"check", bot}).seconds; };
  for (const Stand& stand : stands) {
    for (const char* bot : {"tests/python/bots/perfect.py", "tests/python/bots/modest.py",
                            "bots/cakes/perfect.cpp", "bots/cakes/modest.cpp"})
      fs::copy(test::source_folder() / bot, stand.path());
    for (int number = 0; number < 16; ++number)
      stand.write(fmt::format("field/{}.py", number),
                  fmt::format("{}# {}\n", stand.read("modest.py"), number));
  }
  check(stands[0], "perfect.cpp");
  seconds_per_call(stands[0], "cakes", "modest.cpp");

  compare({"Starting a Python bot, and its shortest games", 7, {"a cold interpreter", cold_interpreter}},
          stands,
          [](const Stand& stand) { return seconds_per_start(stand, "game: cakes\nbots: [field/*.py]\n"); });
  measure_numpy(stands[0]);
  measure_looking_ahead(stands[0]);
  compare({"One call of a Python cakes bot",
           9,
           {"one in C++", [&] { return seconds_per_call(stands[0], "cakes", "modest.cpp"); }}},
          stands, [](const Stand& stand) { return seconds_per_call(stand, "cakes", "modest.py"); });
  compare({"arena check of a right Python cakes bot",
           7,
           {"one in C++, cached", [&] { return check(stands[0], "perfect.cpp"); }},
           allowed_for_cakes_checks},
          stands, [&](const Stand& stand) { return check(stand, "perfect.py"); });
}

}  // namespace arena::bench
