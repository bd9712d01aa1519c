#include "players/process/core_keeper.hpp"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <mutex>
#include <sstream>
#include <utility>

#include "base/system/parallel.hpp"
#include "players/process/fair_clock.hpp"

namespace arena {
namespace {

constexpr auto review_interval = std::chrono::milliseconds(100);

std::mutex occupancy_mutex;
std::map<int, int> workers_on_core;  // of this process

void set_affinity(pid_t process, const std::vector<int>& cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : cores) CPU_SET(core, &set);
  sched_setaffinity(process, sizeof set, &set);
}

std::map<int, Duration> idle_times() {
  std::map<int, Duration> idle;
  std::ifstream statistics("/proc/stat");
  for (std::string line; std::getline(statistics, line) && line.starts_with("cpu");) {
    if (line[3] == ' ') continue;
    std::istringstream fields(line.substr(3));
    int core = 0;
    std::array<long long, 5> ticks{};  // user, nice, system, idle, waiting for disks
    fields >> core >> ticks[0] >> ticks[1] >> ticks[2] >> ticks[3] >> ticks[4];
    idle[core] = Duration(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK) * (ticks[3] + ticks[4]);
  }
  return idle;
}

}  // namespace

CoreKeeper::CoreKeeper()
    : allowed_(allowed_cores()),
      next_review_(std::chrono::steady_clock::now() + review_interval / 10),
      coin_(static_cast<std::uint64_t>(gettid()) * 2654435761U) {
  if (allowed_.size() < 2) {
    next_review_ = std::chrono::steady_clock::time_point::max();
    return;
  }
  const std::lock_guard lock(occupancy_mutex);
  const int here = sched_getcpu();
  const auto crowding = [&](int core) { return 2 * workers_on_core[core] + (core == here ? 0 : 1); };
  settle_on(*std::min_element(allowed_.begin(), allowed_.end(),
                              [&](int a, int b) { return crowding(a) < crowding(b); }));
}

CoreKeeper::~CoreKeeper() {
  if (core_ < 0) return;
  const std::lock_guard lock(occupancy_mutex);
  --workers_on_core[core_];
  set_affinity(0, allowed_);
}

void CoreKeeper::settle_on(int core) {
  if (core_ >= 0) --workers_on_core[core_];
  core_ = core;
  ++workers_on_core[core_];
  bring_along(0);
}

void CoreKeeper::bring_along(pid_t process) const { set_affinity(process, {core_}); }

bool CoreKeeper::review(Duration own_time) {
  const auto now = std::chrono::steady_clock::now();
  const Duration span = now - std::exchange(last_review_, now);
  next_review_ = now + review_interval;
  own_time += thread_time();
  const Duration used = own_time - std::exchange(own_time_at_review_, own_time);
  std::map<int, Duration> before = std::exchange(idle_at_review_, idle_times());
  if (before.empty()) return false;

  const auto idle = [&](int core) { return idle_at_review_[core] - before[core]; };
  const Duration used_by_others = span - idle(core_) - used;
  std::vector<int> free_cores;
  std::copy_if(allowed_.begin(), allowed_.end(), std::back_inserter(free_cores),
               [&](int core) { return core != core_ && idle(core) > span * 3 / 5; });
  // The coin keeps two workers that crowd each other from both leaving for the same place.
  if (used_by_others < span / 4 || free_cores.empty() || coin_() % 100 < 50) return false;
  const std::lock_guard lock(occupancy_mutex);
  settle_on(free_cores[coin_() % free_cores.size()]);
  return true;
}

}  // namespace arena
