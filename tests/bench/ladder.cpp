#include "bench/benchmarks.hpp"
#include "support/simulated_field.hpp"

namespace arena::bench {

void measure_ladder() {
  constexpr std::size_t size = 300;
  constexpr int fields = 20;
  std::vector<double> fresh;
  std::vector<double> later;
  double share = 0;
  for (std::uint64_t seed = 1; seed <= fields; ++seed) {
    test::SimulatedLadder field(size, seed);
    field.play();
    fresh.push_back(field.correlation());
    share = std::max(share, field.share_of_a_round_robin());
    for (int night = 0; night < 30; ++night) {
      std::vector<std::size_t> changed(size / 10);
      for (std::size_t& id : changed) field.elos[id = field.random() % size] = field.random.between(0, 1000);
      field.replace(changed);
    }
    later.push_back(field.correlation());
  }
  at_least("A ladder of 300: rank correlation, in %, at worst", 100 * std::ranges::min(fresh), 97);
  at_least("  the median of 20 fields", 100 * median(fresh), 97);
  at_most("  its share of a round robin's games, in %", 100 * share, 10);
  at_least("  the median after 30 nights of 30 new versions", 100 * median(later), 97);

  constexpr int terms = 200;
  std::array<double, 2> gains{};
  for (std::uint64_t seed = 1; seed <= terms; ++seed) {
    const auto [early, late] = test::gains_of_early_and_late(seed);
    gains = {gains[0] + early / terms, gains[1] + late / terms};
  }
  at_most("Places of 100 gained or lost by uploading first", std::abs(gains[0]), 0.5);
  at_most("  and by uploading last", std::abs(gains[1]), 0.5);
}

}  // namespace arena::bench
