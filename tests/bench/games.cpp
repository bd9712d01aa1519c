#include <fmt/core.h>

#include "base/system/errors.hpp"
#include "bench/baselines.hpp"
#include "bench/benchmarks.hpp"
#include "players/bot.hpp"
#include "players/process/bot_seat.hpp"
#include "plugins/catalog.hpp"

namespace arena::bench {
namespace {

std::string micro(double seconds) { return fmt::format("{:.1f} us", seconds * 1e6); }

}  // namespace

double confined_start(const std::vector<fs::path>& cakes_bots, std::size_t starts) {
  const Cores one(1);
  BotFactory factory(detect_protections(true));
  Launcher launcher(factory.sandbox);
  std::vector<Program> programs;
  programs.reserve(cakes_bots.size());
  for (const fs::path& bot : cakes_bots) programs.push_back(factory.prepare(bot).program);
  if (BotSeat(launcher, programs[0], {}).load()) throw MachineError("a bot did not load");  // warms the host
  double total = 0;
  for (std::size_t i = 0; i < starts; ++i) {
    BotSeat seat(launcher, programs[i % programs.size()], {});
    Message answer;
    seat.begin_game({{12}, {}}, i);
    total += seconds_for([&] {
      if (seat.call({0, {{12}, {}}}, answer)) throw MachineError("a bundled bot faulted");
    });
  }
  return total / static_cast<double>(starts);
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
  const Stand stand;
  // Six pairings of one length, so that neither of two workers is left idle at the end.
  std::string long_games = "game: cakes\nrules: {cakes: 10000}\nrepeat: 3\nbots:";
  for (const char name : {'a', 'b', 'c', 'd'})
    long_games += fmt::format("\n- {{name: {}, path: 'builtin:random'}}", name);
  std::vector<fs::path> libraries;
  for (const char* bot : {"builtin:perfect", "builtin:random", "builtin:modest"})
    libraries.push_back(builtin_path(bot, *find_game("cakes")));
  std::array<std::vector<double>, 7> rounds;
  auto& [trips, yields, apart, alone, together, forks, starts] = rounds;
  // Each figure alternates with its baseline, so that a change in the machine's pace reaches both.
  for (int round = 0; round < 7; ++round) {
    trips.push_back(pipe_round_trip());
    yields.push_back(yielding_call());
    for (const int jobs : {1, 2}) {
      const double seconds = stand.run(long_games, jobs).seconds;
      (jobs == 1 ? alone : together).push_back(seconds / stand.calls());
    }
    apart.push_back(half_of_two_runs(long_games, stand.path(), "json") / stand.calls());
    forks.push_back(fork_exit_wait());
    starts.push_back(confined_start(libraries, 1000));
  }
  const double call = median(alone);
  const double start = median(starts);
  const double speed_up = call / median(together);
  at_most("One call in long cakes games, one worker", micro(call), "pipe round trip " + micro(median(trips)),
          call / median(trips), 1.5);
  at_most("  against the aim for shared memory", "", "", call / median(trips), 0.8);
  observe("  bare shared memory, yielding", micro(median(yields)),
          fmt::format("{:.2f} pipe round trips", median(yields) / median(trips)));
  at_least("The same with two workers", micro(median(together)), "two runs apart " + micro(median(apart)),
           median(apart) / median(together), 0.9);
  at_most("Starting a confined bot, to its first answer", micro(start),
          "fork, exit, wait " + micro(median(forks)), start / median(forks), 4);

  const Usage field = stand.run(prebuilt_bots(stand, 200) + "rules: {cakes: {from: 1, to: 20}}", 2);
  const double predicted =
      (stand.calls() * call + 2 * stand.query("SELECT count(*) FROM pairings") * start) / speed_up;
  at_most("200 bots, piles 1 to 20, two workers", fmt::format("{:.1f} s", field.seconds),
          fmt::format("predicted {:.1f} s", predicted), field.seconds / predicted, 1.5);
  at_most("  its memory, in MB", "", "", field.megabytes, 100);
}

void measure_latency() {
  const Stand stand;
  for (const char* name : {"optimal.cpp", "greedy.cpp"})
    fs::copy(test::source_folder() / "bots/rpg" / name, stand / name);
  const std::string config = "game: rpg\nrules: {random_bosses: 1}\nbots: [optimal.cpp, greedy.cpp]";
  stand.run(config, 2);
  std::vector<double> times(21);
  for (double& time : times) time = stand.run(config, 2).seconds;
  at_most("Two cached source bots, one game, in ms", "", "", median(times) * 1e3, 50);

  for (const std::string bot : {"perfect", "modest", "random"}) {
    times.resize(3);
    for (double& time : times) time = stand.arena({"check", "builtin:" + bot, "--game", "cakes"}).seconds;
    at_most("arena check of builtin:" + bot + ", in s", "", "", median(times), 5);
  }
}

}  // namespace arena::bench
