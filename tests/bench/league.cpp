#include <fmt/core.h>

#include "bench/benchmarks.hpp"

namespace arena::bench {

// In Python, so that no compiling makes the first edition dear.
void measure_league() {
  const Stand stand;
  const Cores two(2);
  const auto upload = [&](int student, int version) {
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
  };
  for (int student = 0; student < 200; ++student) upload(student, 1);
  stand.write("contest.yaml", "game: cakes\nrules: {cakes: {from: 1, to: 20}}\nbots: [{submissions: class}]");
  const std::vector<std::string> command{"league", "contest.yaml", "--out", "contest"};
  const double first = stand.arena(command).seconds;
  for (int student = 20; student < 200; student += 40) upload(student, 2);
  const double second = stand.arena(command).seconds;
  at_most("An edition of 200 bots with 5 changed", fmt::format("{:.1f} s", second),
          fmt::format("the first {:.1f} s", first), second / first, 0.1);
}

void measure_report() {
  const Stand stand;
  const Cores two(2);
  std::string config = "game: cakes\nrules: {cakes: {from: 21, to: 40}}\nbots:\n";
  constexpr std::array kinds{"perfect", "modest", "random", "random"};
  for (std::size_t bot = 0; bot < 200; ++bot)
    config += fmt::format("- {{name: b{}, path: 'builtin:{}'}}\n", bot, kinds.at(bot % 4));
  stand.run(config, 2);
  std::vector<double> times(3);
  for (double& time : times) time = stand.arena({"report", stand / "run"}).seconds;
  at_most("Writing the page for 200 bots, in s", "", "", median(times), 3);
}

}  // namespace arena::bench
