#include "bench/baselines.hpp"

#include <array>
#include <stdexcept>

#include "base/system/child.hpp"
#include "base/system/parallel.hpp"
#include "bench/measure.hpp"

namespace arena::bench {
namespace {

double floor_figure(const std::string& name, std::size_t core = 0) {
  const Cores one(1, core);
  const Finished floor = run_to_end({test::build_folder() / "bench/arena_floor", {name}});
  if (floor.status != 0) throw std::runtime_error("arena_floor " + name + " failed: " + floor.output);
  return std::stod(floor.output);
}

double floor_figure_on_two_cores(const std::string& name) {
  std::array<double, 2> each{};
  parallel_for(2, 2, [&](std::size_t core) { each[core] = floor_figure(name, core); });
  return std::max(each[0], each[1]) / 2;
}

}  // namespace

double pipe_round_trip() { return floor_figure("pipe"); }
double pipe_round_trip_on_two_cores() { return floor_figure_on_two_cores("pipe"); }
double plain_battle_on_two_cores() { return floor_figure_on_two_cores("battle"); }
double fork_exit_wait() { return floor_figure("fork"); }
double plain_battle() { return floor_figure("battle"); }

}  // namespace arena::bench
