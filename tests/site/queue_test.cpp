#include "site/queue.hpp"

#include <doctest/doctest.h>

#include "players/sandbox/waiting.hpp"

namespace arena::test {
namespace {

using namespace std::chrono_literals;

// One core. A task from 100 on would sleep for a minute, one below 0 fails, and any other ends at once.
struct SleepingQueue {
  std::vector<int> started, ended;
  site::Queue queue{
      1,
      [this](const site::Task& task, int /*cores*/) {
        started.push_back(task.number);
        const char* script = task.number >= 100 ? "exec sleep 60" : task.number < 0 ? "echo why; exit 3" : "";
        return Invocation{"/bin/sh", {"-c", script}, {"PATH=/usr/bin:/bin"}};
      },
      500ms};

  void want(const std::string& team, int number) { queue.want({site::JobKind::check, team, number}); }
  void run_until_end_of(int number, std::ptrdiff_t times = 1) {
    const auto has_ended = [&] {
      for (const site::Queue::Ending& ending : queue.advance()) ended.push_back(ending.task.number);
      return std::ranges::count(ended, number) == times;
    };
    REQUIRE(comes_true(has_ended, 30s));
  }
};

}  // namespace

TEST_CASE_FIXTURE(SleepingQueue,
                  "teams take turns, and a newer task keeps the place of the one that it replaces") {
  want("a", 1);
  queue.advance();
  want("b", 2);
  want("a", 3);
  want("c", 4);
  want("a", 5);
  want("b", 6);
  run_until_end_of(4);
  CHECK(ended == std::vector{1, 6, 5, 4});
}

TEST_CASE_FIXTURE(SleepingQueue, "slow jobs give way to a quick one, and to their team's next") {
  want("a", 100);
  want("b", 101);
  want("c", 1);
  run_until_end_of(1);
  want("a", 2);
  run_until_end_of(2);
  CHECK(ended == std::vector{1, 2});
}

TEST_CASE_FIXTURE(SleepingQueue, "a job that was stopped takes an idle quick place, and gives it up again") {
  want("a", 100);
  want("b", 101);
  want("c", 1);
  run_until_end_of(1);
  want("c", 2);
  run_until_end_of(2);
  CHECK(started == std::vector{100, 101, 1, 101, 2, 101});
}

TEST_CASE("a job that has had its turn in the slow lane gives way there") {
  std::map<int, int> starts;
  site::Queue queue(
      1,
      [&](const site::Task& task, int /*cores*/) {
        return ++starts[task.number], Invocation{"/bin/sleep", {"60"}};
      },
      10ms);
  for (const int number : {1, 2, 3}) queue.want({site::JobKind::check, std::to_string(number), number});
  // The first has the slow lane and the third the quick one, so the second waits.
  CHECK(comes_true([&] { return queue.advance(), starts[2] > 1; }, 30s));
}

TEST_CASE_FIXTURE(SleepingQueue, "a check that fails tells why, holds up nobody, and is tried again") {
  want("a", -1);
  want("b", 1);
  run_until_end_of(-1, 2);
  CHECK(ended == std::vector{-1, 1, -1});
  CHECK(queue.places().at(0).problem == "why");
}

}  // namespace arena::test
