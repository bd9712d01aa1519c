#include <fmt/core.h>

#include "bench/benchmarks.hpp"

namespace arena::bench {
namespace {

// `growth` is how many times larger the job is.
void compare_sizes(const std::string& work, const Usage& usual, const Usage& larger, double growth) {
  const auto shown = [](const Usage& usage) {
    return fmt::format("{:.2f} s, {:.0f} MB", usage.seconds, usage.megabytes);
  };
  observe(work, fmt::format("{}, against {}; the job grew {:.0f}x, time {:.1f}x, memory {:.1f}x",
                            shown(larger), shown(usual), growth, larger.seconds / usual.seconds,
                            larger.megabytes / usual.megabytes));
}

}  // namespace

void measure_scale() {
  const Stand stand;
  const std::string two = prebuilt_bots(stand, 2);
  compare_sizes("200,000 games, against 20,000", stand.run(two + "rules: {cakes: 12}\nrepeat: 10000", 1),
                stand.run(two + "rules: {cakes: 12}\nrepeat: 100000", 1), 10);
  compare_sizes("A pile of 1,000,000, against 100,000", stand.run(two + "rules: {cakes: 100000}", 1),
                stand.run(two + "rules: {cakes: 1000000}", 1), 10);
  const std::string gauntlet = "rules: {cakes: 12}\ngauntlet: [b0, b1, b2, b3, b4]";
  compare_sizes("A gauntlet of 2,000 bots, against 200", stand.run(prebuilt_bots(stand, 200) + gauntlet, 2),
                stand.run(prebuilt_bots(stand, 2000) + gauntlet, 2), 1995.0 / 195);
  const Usage usual = stand.run(random_war(stand, 100'000), 2, "csv");
  compare_sizes("A war of 1,000,000 plans, against 100,000", usual,
                stand.run(random_war(stand, 1'000'000), 2, "csv"), 100);
}

}  // namespace arena::bench
