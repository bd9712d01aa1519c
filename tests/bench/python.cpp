#include <fmt/core.h>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "bench/benchmarks.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena::bench {
namespace {

// The standard modules that the warm host has ready.
double cold_interpreter() {
  const Cores one(1);
  const Invocation command{runtime_of("bot.py").host().program,
                           {"-S", "-c",
                            "import bisect, collections, copy, dataclasses, functools, heapq, itertools, "
                            "math, random, time, typing"}};
  return seconds_for([&] {
    if (run_to_end(command).status != 0) throw MachineError("the interpreter failed");
  });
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
