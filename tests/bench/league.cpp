#include <fmt/core.h>

#include "bench/benchmarks.hpp"

namespace arena::bench {

// In Python, so that no compiling makes the first edition dear.
void measure_league() {
  const Stands stands;
  const Cores two(2);
  const auto play_edition = [](int step, int version) {
    return [=](const Stand& stand) {
      for (int student = 0; student < 200; student += step) {
        stand.write(fmt::format("class/s{}.py", student), fmt::format(R"(import random
class Player:  # version {1}
    def firstmove(self, cakes):
        return cakes % 4 != 1
    def move(self, cakes, last):
        moves = [take for take in (1, 2, 3) if take != last and take <= cakes]
        good = [take for take in moves if (cakes - take) % 4 == 1]
        return random.choice(good if good and random.random() < {0} / 200 else moves)
)",
                                                                      student, version));
      }
      stand.write("contest.yaml",
                  "game: cakes\nrules: {cakes: {from: 1, to: 20}}\nbots: [{submissions: class}]");
      return stand.arena({"league", "contest.yaml", "--out", "contest"}).seconds;
    };
  };
  const double first = compare({"A league's first edition of 200 bots", 1}, stands, play_edition(1, 1));
  const double second = compare({"The next, with 5 changed", 1}, stands, play_edition(40, 2));
  at_most("  as a share of the first", second / first, 0.1);
}

void measure_report() {
  const Stands stands;
  const Cores two(2);
  std::string config = "game: cakes\nrules: {cakes: {from: 21, to: 40}}\nbots:\n";
  constexpr std::array kinds{"perfect", "modest", "random", "random"};
  for (std::size_t bot = 0; bot < 200; ++bot)
    config += fmt::format("- {{name: b{}, path: 'builtin:{}'}}\n", bot, kinds.at(bot % 4));
  for (const Stand& stand : stands) stand.run(config, 2);
  compare({"Writing the page for 200 bots", 5}, stands, [](const Stand& stand) {
    return stand.arena({"report", stand / "run"}).seconds;
  });
}

}  // namespace arena::bench
