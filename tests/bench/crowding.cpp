#include <thread>

#include "bench/benchmarks.hpp"

namespace arena::bench {

namespace {

std::array<std::jthread, 8> busy_threads() {
  std::array<std::jthread, 8> rivals;
  for (std::jthread& rival : rivals) {
    rival = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
  }
  return rivals;
}

// The processor time that a bot gets for its moves, if it stops each by the wall clock.
double thinking_time(const Stand& stand, const std::string& bot) {
  stand.run("game: cakes\nrules: {cakes: 20}\nbots: [" + bot + ", builtin:modest]", 1);
  return stand.query("SELECT 1e6 * sum(CAST(text AS REAL)) FROM output");
}

}  // namespace

// Stand::run fails at any fault.
void measure_crowding() {
  const Stand stand;
  const Cores one(1);
  stand.write("wall.py", R"(import time
class Player:
  def firstmove(self, cakes): return True
  def move(self, cakes, last):
    computed, deadline = time.process_time(), time.time() + 0.04
    while time.time() < deadline: pass
    print(time.process_time() - computed)
    return 2 if last == 1 else 1
)");
  stand.write("wall.cpp", R"(#include <arena/sdk.hpp>
struct Bot : arena::cakes::Player {
  bool firstmove(int) override { return true; }
  int move(int, int last) override {
    const clock_t computed = clock();
    for (auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(40); std::chrono::steady_clock::now() < end;) {}
    printf("%f\n", double(clock() - computed) / CLOCKS_PER_SEC);
    return last == 1 ? 2 : 1;
  }
};
ARENA_BOT(Bot)
)");
  for (const std::string bot : {"wall.py", "wall.cpp"}) {
    const double idle = thinking_time(stand, bot);
    const auto rivals = busy_threads();
    at_least("Time of " + bot + " beside 8 busy threads, of idle", thinking_time(stand, bot) / idle, 0.9);
  }
  const auto rivals = busy_threads();
  stand.run(
      "game: cakes\nrules: {cakes: 10000}\nrepeat: 110\nlimits: {move: 10ms}\n"
      "bots: [{name: a, path: 'builtin:random'}, {name: b, path: 'builtin:random'}]",
      1);
  at_least("Calls beside 8 busy threads, none timed out", stand.calls(), 1e6);
}

}  // namespace arena::bench
