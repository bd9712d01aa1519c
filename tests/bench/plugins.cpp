#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/system/errors.hpp"
#include "bench/benchmarks.hpp"
#include "bench/measure.hpp"

namespace arena::bench {

double seconds_per_call(const Stand& stand, const std::string& game, const std::string& bot) {
  const std::string config = fmt::format(
      "game: {0}\nrules: {{cakes: 10000}}\nrepeat: 10\nbots: [{1}, {{name: twin, path: {1}}}]", game, bot);
  const double seconds = stand.run(config, 1).seconds;
  return seconds / stand.calls();
}

void measure_plugins() {
  const Stand stand;
  // Each starter takes the smallest legal amount, so the two games go move for move alike.
  for (const std::string game : {"cakes", "takeaway"}) {
    stand.arena({"new", game, game});
    seconds_per_call(stand, game, game + ".cpp");
  }
  std::vector<double> cakes;
  std::vector<double> takeaway;
  for (int round = 0; round < 7; ++round) {
    cakes.push_back(seconds_per_call(stand, "cakes", "cakes.cpp"));
    takeaway.push_back(seconds_per_call(stand, "takeaway", "takeaway.cpp"));
  }
  at_most("One call in long takeaway games, one worker", fmt::format("{:.1f} us", median(takeaway) * 1e6),
          fmt::format("a cakes call {:.1f} us", median(cakes) * 1e6), median(takeaway) / median(cakes), 1.2);

  for (const auto& [board, rules] :
       {std::pair("tic-tac-toe", "{columns: 3, rows: 3, in_a_row: 3, gravity: false}"),
        {"four-by-four Connect Four", "{columns: 4, rows: 4}"}}) {
    const double seconds = stand.arena({"solve", "connect", "--rules", rules, "--format", "json"}).seconds;
    if (nlohmann::json::parse(stand.read("out"))["value"] != "tie")
      throw MachineError("the solver found no tie");
    at_most(fmt::format("Solving {}, in s", board), "", "", seconds, 5);
  }
}

}  // namespace arena::bench
