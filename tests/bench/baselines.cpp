#include "bench/baselines.hpp"

#include "bench/measure.hpp"
#include "system/child.hpp"

namespace arena::bench {
namespace {

double floor_figure(const std::string& name) {
  const Cores one(1);
  return std::stod(run_to_end({test::build_folder() / "bench/arena_floor", {name}}).output);
}

}  // namespace

double pipe_round_trip() { return floor_figure("pipe"); }
double fork_exit_wait() { return floor_figure("fork"); }
double plain_battle() { return floor_figure("battle"); }

}  // namespace arena::bench
