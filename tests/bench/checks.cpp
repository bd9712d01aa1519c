#include "bench/benchmarks.hpp"
#include "support/right_bots.hpp"

namespace arena::bench {

void measure_checks() {
  const Stand stand;
  const test::Scratch folder;
  for (const fs::path& bot : test::write_right_bots(folder)) {
    // The first of the three builds it.
    std::vector<double> times(3);
    for (double& time : times) time = stand.arena({"check", bot}).seconds;
    at_most("arena check of " + bot.filename().string() + ", in s", "", "", median(times), 5);
  }
}

}  // namespace arena::bench
