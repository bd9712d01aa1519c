#include <fmt/core.h>

#include <array>

#include "base/system/child.hpp"
#include "base/system/errors.hpp"
#include "bench/benchmarks.hpp"
#include "players/runtimes/runtime.hpp"

namespace arena::bench {
namespace {

// The standard modules that the warm host has ready.
double cold_interpreter() {
  const Cores one(1);
  const Invocation command{python_runtime.host().program,
                           {"-S", "-c",
                            "import bisect, collections, copy, dataclasses, functools, heapq, itertools, "
                            "math, random, time, typing"}};
  return seconds_for([&] {
    if (run_to_end(command).status != 0) throw MachineError("the interpreter failed");
  });
}

}  // namespace

void measure_python() {
  const Stand stand;
  for (const char* bot : {"tests/python/bots/perfect.py", "tests/python/bots/modest.py",
                          "bots/cakes/perfect.cpp", "bots/cakes/modest.cpp"})
    fs::copy(test::source_folder() / bot, stand.path());
  const auto check = [&](const char* bot) { return stand.arena({"check", bot}).seconds; };
  check("perfect.cpp");
  seconds_per_call(stand, "cakes", "modest.cpp");

  std::array<std::vector<double>, 6> rounds;
  auto& [cold, warm, cpp_calls, calls, cpp_checks, checks] = rounds;
  for (int round = 0; round < 7; ++round) {
    cold.push_back(cold_interpreter());
    warm.push_back(confined_start({stand / "perfect.py", stand / "modest.py"}, 100));
    cpp_calls.push_back(seconds_per_call(stand, "cakes", "modest.cpp"));
    calls.push_back(seconds_per_call(stand, "cakes", "modest.py"));
    cpp_checks.push_back(check("perfect.cpp"));
    checks.push_back(check("perfect.py"));
  }
  const auto compare = [](const char* work, const auto& measured, const char* baseline, const auto& base,
                          double scale, const char* unit, double target) {
    at_most(work, fmt::format("{:.2f} {}", median(measured) * scale, unit),
            fmt::format("{} {:.2f} {}", baseline, median(base) * scale, unit),
            median(measured) / median(base), target);
  };
  compare("Starting a Python bot, to its first answer", warm, "cold interpreter", cold, 1e3, "ms", 0.25);
  compare("One call of a Python cakes bot", calls, "in C++", cpp_calls, 1e6, "us", 1.5);
  compare("arena check of a right Python cakes bot", checks, "in C++, cached", cpp_checks, 1, "s", 2);
}

}  // namespace arena::bench
