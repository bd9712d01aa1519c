#include <thread>

#include "bench/benchmarks.hpp"

namespace arena::bench {

// Stand::run fails at any fault.
void measure_crowding() {
  const Stand stand;
  const Cores one(1);
  std::array<std::jthread, 8> rivals;
  for (std::jthread& rival : rivals) {
    rival = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
      }
    });
  }
  stand.run(
      "game: cakes\nrules: {cakes: 10000}\nrepeat: 110\nlimits: {move: 10ms}\n"
      "bots: [{name: a, path: 'builtin:random'}, {name: b, path: 'builtin:random'}]",
      1);
  at_least("Calls beside 8 busy threads, none timed out", stand.calls(), 1e6);
}

}  // namespace arena::bench
