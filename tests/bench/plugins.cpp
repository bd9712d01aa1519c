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
  const Stands stands;
  // Each starter takes the smallest legal amount, so the two games go move for move alike.
  for (const Stand& stand : stands) {
    for (const std::string game : {"cakes", "takeaway"}) {
      stand.arena({"new", game, game});
      seconds_per_call(stand, game, game + ".cpp");
    }
  }
  compare({"One call in long takeaway games, one worker",
           9,
           {"a cakes call", [&] { return seconds_per_call(stands[0], "cakes", "cakes.cpp"); }}},
          stands, [](const Stand& stand) { return seconds_per_call(stand, "takeaway", "takeaway.cpp"); });

  for (const auto& board : {std::pair("tic-tac-toe", "{columns: 3, rows: 3, in_a_row: 3, gravity: false}"),
                            {"four-by-four Connect Four", "{columns: 4, rows: 4}"}}) {
    compare({fmt::format("Solving {}", board.first), 11}, stands, [&](const Stand& stand) {
      const double seconds =
          stand.arena({"solve", "connect", "--rules", board.second, "--format", "json"}).seconds;
      if (nlohmann::json::parse(stand.read("out"))["value"] != "tie")
        throw MachineError("the solver found no tie");
      return seconds;
    });
  }
}

}  // namespace arena::bench
