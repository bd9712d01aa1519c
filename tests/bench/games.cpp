#include <fmt/core.h>

#include "bench/baselines.hpp"
#include "bench/benchmarks.hpp"
#include "players/bot.hpp"
#include "plugins/catalog.hpp"

namespace arena::bench {

double seconds_per_start(const Stand& stand, const std::string& config) {
  const double seconds = stand.run(config + "rules: {cakes: 1}", 1).seconds;
  return seconds / 2 / stand.query("SELECT count(*) FROM pairings");
}

std::string prebuilt_bots(const Stand& stand, int count) {
  const std::vector<std::string> names = builtin_names(*find_game("cakes"));
  const std::string folder = fmt::format("bots{}", count);
  for (int i = 0; i < count; ++i) {
    // Bytes after its end make each library a different file that loads just the same.
    const fs::path library =
        builtin_path("builtin:" + names[static_cast<std::size_t>(i) % names.size()], *find_game("cakes"));
    stand.write(fmt::format("{}/b{}.so", folder, i), read_file(library, mebibyte) + std::to_string(i));
  }
  return fmt::format("game: cakes\nbots: [{}/*.so]\n", folder);
}

void measure_games() {
  const Stands stands;
  // Six pairings of one length, so that neither of two workers is left idle at the end.
  std::string long_games = "game: cakes\nrules: {cakes: 10000}\nrepeat: 3\nbots:";
  for (const char name : {'a', 'b', 'c', 'd'})
    long_games += fmt::format("\n- {{name: {}, path: 'builtin:random'}}", name);
  const auto per_call = [&](int jobs) {
    return [&long_games, jobs](const Stand& stand) {
      const double seconds = stand.run(long_games, jobs).seconds;
      return seconds / stand.calls();
    };
  };
  compare({"One call in long cakes games, one worker", 9, {"a pipe's round trip", pipe_round_trip}}, stands,
          per_call(1));
  const auto apart = [&] {
    return half_of_two_runs(long_games, stands[0].path(), "json") / stands[0].calls();
  };
  compare({"The same with two workers", 9, {"two runs apart", apart}}, stands, per_call(2));
  compare({"Starting a confined bot, and its shortest games", 7, {"fork, exit and wait", fork_exit_wait}},
          stands, [](const Stand& stand) { return seconds_per_start(stand, prebuilt_bots(stand, 30)); });

  double megabytes = 0;
  compare({"200 bots, piles 1 to 20, two workers", 1}, stands, [&](const Stand& stand) {
    const Usage field = stand.run(prebuilt_bots(stand, 200) + "rules: {cakes: {from: 1, to: 20}}", 2);
    if (stand.build == Build::present) megabytes = field.megabytes;
    return field.seconds;
  });
  at_most("  its memory, in MB", megabytes, 100);
}

void measure_latency() {
  const Stands stands;
  const std::string config = "game: rpg\nrules: {random_bosses: 1}\nbots: [optimal.cpp, greedy.cpp]";
  for (const Stand& stand : stands) {
    for (const char* name : {"optimal.cpp", "greedy.cpp"})
      fs::copy(test::source_folder() / "bots/rpg" / name, stand / name);
    stand.run(config, 2);
  }
  compare({"Two cached source bots, one game", 41}, stands,
          [&](const Stand& stand) { return stand.run(config, 2).seconds; });
  for (const std::string bot : {"perfect", "modest", "random"}) {
    compare({"arena check of builtin:" + bot, 21, {}, allowed_for_cakes_checks}, stands,
            [&](const Stand& stand) {
              return stand.arena({"check", "builtin:" + bot, "--game", "cakes"}).seconds;
            });
  }
}

}  // namespace arena::bench
