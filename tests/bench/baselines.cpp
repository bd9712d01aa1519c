#include "bench/baselines.hpp"

#include <array>
#include <stdexcept>

#include "base/system/child.hpp"
#include "base/system/parallel.hpp"
#include "bench/measure.hpp"

namespace arena::bench {
namespace {

double floor_figure(const std::string& name) {
  const Cores one(1);
  const Finished floor = run_to_end({test::build_folder() / "bench/arena_floor", {name}});
  if (floor.status != 0) throw std::runtime_error("arena_floor " + name + " failed: " + floor.output);
  return std::stod(floor.output);
}

}  // namespace

double pipe_round_trip() { return floor_figure("pipe"); }
double fork_exit_wait() { return floor_figure("fork"); }
double plain_battle() { return floor_figure("battle"); }

double plain_compile(const fs::path& source) {
  const fs::path sdk = test::source_folder() / "sdk/include";
  return seconds_for([&] {
    run_to_end({"/usr/bin/g++",
                {"-std=c++20", "-O2", "-shared", "-fPIC", "-I", sdk, source, "-o", source.string() + ".so"},
                {"PATH=/usr/bin:/bin"}});
  });
}

double half_of_two_runs(const std::string& config, const fs::path& folder, const std::string& format) {
  const std::array<Stand, 2> stands;
  for (const Stand& stand : stands) fs::copy(folder, stand.path());
  std::array<double, 2> each{};
  parallel_for(2, 2, [&](std::size_t core) {
    const Cores one(1, core);
    each.at(core) = stands.at(core).run(config, 1, format).seconds;
  });
  return (each[0] + each[1]) / 4;
}

}  // namespace arena::bench
