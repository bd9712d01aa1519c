// The test's thread plays the arena. It computes where a crowded core would keep it from listening.
#include "players/process/fair_clock.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "support/needs.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

void stay_busy_for(Duration span) {
  const Duration end = thread_time() + span;
  while (thread_time() < end) {
  }
}

// A process that wakes for each request, and goes back to sleep.
struct Sleeper {
  Sleeper() {
    std::array<int, 2> ends{};
    REQUIRE(pipe2(ends.data(), O_CLOEXEC) == 0);
    const Descriptor input(ends[0]);
    requests = Descriptor(ends[1]);
    process = Child(Invocation{.program = "/bin/cat", .input = input.get()});
  }

  void call() {
    std::this_thread::sleep_for(5ms);
    clock.start(50ms);
    REQUIRE(::write(requests.get(), "?", 1) == 1);
    clock.sent();
    for (int unread = 1; unread > 0;) REQUIRE(ioctl(requests.get(), FIONREAD, &unread) == 0);
  }

  // The machine may really stall during one try.
  bool within_ten_tries(const auto& holds) {
    for (int i = 0; i < 10; ++i) {
      call();
      if (holds()) return true;
    }
    return false;
  }

  Descriptor requests;
  Child process;
  FairClock clock{process, true, false};
};

Need needs_reported_waits() {
  return needs(fs::exists("/proc/self/schedstat"), "the kernel does not report waiting");
}

}  // namespace

TEST_CASE_FIXTURE(Sleeper,
                  "a wait before the call began is not taken off the call" * needs_reported_waits()) {
  CHECK(within_ten_tries([&] {
    stay_busy_for(30ms);
    clock.stop(20ms);
    return clock.charged() == 20ms;
  }));
}

TEST_CASE_FIXTURE(Sleeper, "a pause is free, but excuses no sleep before it" * needs_reported_waits()) {
  CHECK(within_ten_tries([&] {
    stay_busy_for(60ms);
    clock.look();
    const Duration before = clock.charged();
    std::this_thread::sleep_for(100ms);
    clock.look();
    return before > 50ms && clock.charged() > 50ms && clock.charged() < before + 5ms;
  }));
}

}  // namespace arena::test
