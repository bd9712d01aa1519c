// Prints the seconds that one baseline step takes: pipe, fork or battle.
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <arena/random.hpp>
#include <array>
#include <chrono>
#include <cstdio>
#include <string_view>
#include <vector>

namespace {

template <class Step>
double seconds_each(long count, Step step) {
  const auto start = std::chrono::steady_clock::now();
  for (long i = 0; i < count; ++i) step(i);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
         static_cast<double>(count);
}

// The asker waits with a deadline, as any referee must.
double pipe_trip() {
  std::array<int, 2> there{};
  std::array<int, 2> back{};
  std::array<char, 16> note{};
  if (pipe(there.data()) != 0 || pipe(back.data()) != 0) _exit(1);
  if (fork() == 0) {
    close(there[1]);
    while (read(there[0], note.data(), note.size()) > 0 && write(back[1], note.data(), note.size()) > 0) {
    }
    _exit(0);
  }
  return seconds_each(100'000, [&](long) {
    pollfd reply{back[0], POLLIN, 0};
    if (write(there[1], note.data(), note.size()) < 0 || poll(&reply, 1, 1000) != 1 ||
        read(back[0], note.data(), note.size()) < 0)
      _exit(1);
  });
}

double bare_fork() {
  return seconds_each(2000, [](long) {
    if (fork() == 0) _exit(0);
    wait(nullptr);
  });
}

double plain_pair() {
  constexpr long count = 15'000;
  arena::Random random(1);
  std::vector<std::array<int, 10>> plans(count);
  for (auto& plan : plans) {
    for (int soldier = 0; soldier < 100; ++soldier) ++plan[random() % 10];
  }
  std::vector<int> wins(count);
  std::vector<int> losses(count);
  const double each_plan = seconds_each(count, [&](long one) {
    for (long another = one + 1; another < count; ++another) {
      int lead = 0;
      for (int castle = 0; castle < 10; ++castle) {
        const int mine = plans[one][castle];
        const int theirs = plans[another][castle];
        lead += (castle + 1) * (static_cast<int>(mine > theirs) - static_cast<int>(mine < theirs));
      }
      wins[one] += static_cast<int>(lead > 0), losses[another] += static_cast<int>(lead > 0);
      wins[another] += static_cast<int>(lead < 0), losses[one] += static_cast<int>(lead < 0);
    }
  });
  // Using the result keeps the compiler from dropping the loop.
  return wins == losses ? 0 : each_plan / (static_cast<double>(count - 1) / 2);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view name = argc > 1 ? argv[1] : "";
  std::printf("%g\n", name == "pipe" ? pipe_trip() : name == "fork" ? bare_fork() : plain_pair());
}
