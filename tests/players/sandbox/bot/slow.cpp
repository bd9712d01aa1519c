// Taking time. The argument is in milliseconds.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>

#include "players/sandbox/bot/behaviours.hpp"

namespace misbehaving {
namespace {

void compute() {
  const std::clock_t end = std::clock() + number() * (CLOCKS_PER_SEC / 1000);
  while (std::clock() < end) {
  }
}

void compute_deaf_to_signals() {
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_IGN);
  compute();
}

void print_and_doze_by_turns() {
  const std::string page(8192, 'z');
  for (int slept = 0; slept < number(); slept += 10) {
    std::puts(page.c_str());
    std::fflush(stdout);
    usleep(10'000);
  }
}

}  // namespace

Behaviours slow_behaviours() {
  return {{"compute", compute},
          {"compute deaf to signals", compute_deaf_to_signals},
          {"print and compute", [] { std::printf("thinking"), compute(); }},
          {"compute and print", [] { compute(), std::puts(std::string(300'000, 'x').c_str()); }},
          {"sleep", [] { usleep(static_cast<useconds_t>(number()) * 1000); }},
          {"sleep and exit", [] { usleep(static_cast<useconds_t>(number()) * 1000), _exit(0); }},
          {"print and doze", print_and_doze_by_turns}};
}

}  // namespace misbehaving
