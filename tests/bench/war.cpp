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
  const Stand stand;
  const std::string config = random_war(stand, plans);
  std::array<std::vector<double>, 4> rounds;
  auto& [plain, apart, alone, together] = rounds;
  double megabytes = 0;
  for (int round = 0; round < 7; ++round) {
    plain.push_back(plain_battle() * plans * (plans - 1) / 2);
    apart.push_back(half_of_two_runs(config, stand.path(), "csv"));
    for (const int jobs : {1, 2}) {
      const Cores cores(static_cast<std::size_t>(jobs));
      const Usage usage = stand.run(config, jobs, "csv");
      (jobs == 1 ? alone : together).push_back(usage.seconds);
      megabytes = std::max(megabytes, usage.megabytes);
    }
  }
  bool wide = false;
#if defined(__x86_64__)
  wide = __builtin_cpu_supports("avx512bw");
#endif
  const auto shown = [](const std::vector<double>& times) { return fmt::format("{:.2f} s", median(times)); };
  at_least("A war of 100,000 plans, one core, CSV to CSV", shown(alone), "plain loop " + shown(plain),
           median(plain) / median(alone), wide ? 50 : 12);
  at_least("The same on two cores", shown(together), "two runs apart " + shown(apart),
           median(apart) / median(together), 0.9);
  at_most("  its memory, in MB", "", "", megabytes, 200);
}

}  // namespace arena::bench
