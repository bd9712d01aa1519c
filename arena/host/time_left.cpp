// arena::time_left(). Like the arena's clock, it counts computing and sleeping, but not waiting for a core.
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <optional>

#include "host/host.hpp"

namespace arena::host {
namespace {

using std::chrono::nanoseconds;
using std::chrono::steady_clock;

// The kernel is asked no more often than this, so that a bot may look at the time in its innermost loop.
constexpr auto reading_interval = std::chrono::microseconds(500);

struct Usage {
  nanoseconds computed;
  long sleeps;
};

Usage read_usage() {
  timespec computed{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &computed);
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return {std::chrono::seconds(computed.tv_sec) + nanoseconds(computed.tv_nsec), usage.ru_nvcsw};
}

steady_clock::time_point last_reading;
nanoseconds left_at_last_reading;
std::optional<Usage> usage_at_last_reading;  // a bot that never asks pays for none

}  // namespace

void start_countdown(std::int64_t limit) {
  left_at_last_reading = nanoseconds(limit);
  last_reading = steady_clock::now();
  if (usage_at_last_reading) usage_at_last_reading = read_usage();
}

// A spell with any sleep in it counts in full, as the bot cannot see how much of it was waiting.
extern "C" std::int64_t arena_nanoseconds_left() {
  const steady_clock::time_point now = steady_clock::now();
  if (!usage_at_last_reading || now - last_reading > reading_interval) {
    const Usage usage = read_usage();
    const bool only_computed = usage_at_last_reading && usage.sleeps == usage_at_last_reading->sleeps;
    left_at_last_reading -=
        only_computed ? usage.computed - usage_at_last_reading->computed : now - last_reading;
    last_reading = now;
    usage_at_last_reading = usage;
  }
  return std::max<std::int64_t>(0, (left_at_last_reading - (now - last_reading)).count());
}

}  // namespace arena::host
