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

namespace {

// Each bot always takes one stone, so every game has 1,200 calls.
void measure_seats_and_languages() {
  const Stand stand;
  for (const auto& [from, to] :
       {std::pair("pile", "turns"), {"pile", "refereed"}, {"pile_in_python", "python"}})
    fs::copy(test::source_folder() / "tests/bench" / from, stand / to);
  stand.write("refereed/game.cpp", "#define WITH_REFEREE\n" + stand.read("refereed/game.cpp"));
  stand.write("bot.py", "class Player:\n  def move(self, position):\n    return 1\n");
  stand.write(
      "bot.cpp",
      "#include \"pile.hpp\"\nusing namespace pile_game;\n"
      "struct Bot : Player {\n  int move(const Position&) override { return 1; }\n};\nARENA_BOT(Bot)\n");
  const auto config = [](const std::string& game, int seats, const std::string& bot) {
    return fmt::format("game: {0}\nrepeat: {1}\nbots: [{2}, {{name: twin, path: {2}}}]", game, 120 / seats,
                       bot);
  };
  const auto seconds_per_call = [&](const std::string& played) {
    const double seconds = stand.run(played, 1).seconds;
    return seconds / (1200 * stand.query("SELECT count(*) FROM games"));
  };
  const auto ratio = [&](const std::string& one, const std::string& another) {
    std::vector<double> ratios(7);
    std::ranges::generate(ratios, [&] { return seconds_per_call(one) / seconds_per_call(another); });
    return median(ratios);
  };

  const std::string for_two = config("refereed\nrules: {players: 2}", 2, "bot.cpp");
  at_most("A call in a game for one, over one in a game for two",
          ratio(config("refereed\nrules: {players: 1}", 2, "bot.cpp"), for_two), 1.3);
  at_most("A call in a game for four, over one in a game for two",
          ratio(config("refereed\ntables: 1", 4, "bot.cpp"), for_two), 1.3);
  for (const std::string bot : {"bot.cpp", "bot.py"}) {
    at_most(fmt::format("A move of {} in a game in Python, over one in C++", bot),
            ratio(config("python", 2, bot), config("turns", 2, bot)), 5);
  }
}

// The release refuses each of these.
void measure_larger_boards() {
  const Stand stand;
  for (const auto& [rules, value, seconds] : {std::tuple("{columns: 5, rows: 4}", "tie", 5),
                                              {"{columns: 4, rows: 5}", "tie", 5},
                                              {"{columns: 4, rows: 4, gravity: false}", "tie", 5},
                                              {"{columns: 5, rows: 5}", "tie", 60},
                                              {"{columns: 6, rows: 4}", "loss", 60}}) {
    const Usage usage = stand.arena({"solve", "connect", "--rules", rules, "--format", "json"});
    if (nlohmann::json::parse(stand.read("out"))["value"] != value)
      throw MachineError("the solver found a wrong value");
    at_most(fmt::format("Seconds to solve connect {}", rules), usage.seconds, seconds);
    at_most("Its megabytes", usage.megabytes, 1000);
  }
}

}  // namespace

void measure_plugins() {
  measure_seats_and_languages();
  measure_larger_boards();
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
