#include <fmt/core.h>

#include <arena/random.hpp>

#include "bench/baselines.hpp"
#include "bench/benchmarks.hpp"

namespace arena::bench {

std::string random_war(const Stand& stand, int count) {
  Random random(1);
  std::string csv;
  for (int row = 0; row < count; ++row) {
    std::vector<int> cuts{0, 100};
    while (cuts.size() < 11) cuts.push_back(random.between(0, 100));
    std::sort(cuts.begin(), cuts.end());
    for (std::size_t i = 1; i < cuts.size(); ++i)
      csv += fmt::format("{}{}", cuts[i] - cuts[i - 1], i == 10 ? '\n' : ',');
  }
  stand.write("plans.csv", csv);
  return "game: castles\nbots: [{plans: plans.csv}]";
}

void measure_war() {
  constexpr double plans = 100'000;
  const Stands stands;
  std::string config;
  for (const Stand& stand : stands) config = random_war(stand, plans);
  double megabytes = 0;
  const auto on_cores = [&](int jobs) {
    return [&, jobs](const Stand& stand) {
      const Cores cores(static_cast<std::size_t>(jobs));
      const Usage usage = stand.run(config, jobs, "csv");
      if (stand.build == Build::present) megabytes = std::max(megabytes, usage.megabytes);
      return usage.seconds;
    };
  };
  compare({"A war of 100,000 plans, one core, CSV to CSV",
           21,
           {"a plain loop", [] { return plain_battle() * plans * (plans - 1) / 2; }}},
          stands, on_cores(1));
  compare({"The same on two cores",
           21,
           {"two runs apart", [&] { return half_of_two_runs(config, stands[0].path(), "csv"); }}},
          stands, on_cores(2));
  at_most("  its memory, in MB", megabytes, 200);
}

}  // namespace arena::bench
