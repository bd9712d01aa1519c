#include "base/system/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <fstream>
#include <memory>
#include <mutex>
#include <thread>

#include "base/system/errors.hpp"
#include "base/system/files.hpp"
#include "base/system/interrupt.hpp"

namespace arena {
namespace {

// The cores' worth of time that one control group may use, or infinity.
double group_quota(const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : INFINITY;
}

double container_quota() {
  double quota = INFINITY;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find(":cpu:") == std::string::npos && line.find(":cpu,") == std::string::npos)
      continue;
    const fs::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
    for (fs::path group = line.substr(line.find(":/") + 2);; group = group.parent_path()) {
      quota = std::min(quota, group_quota(root / group));
      if (!group.has_relative_path()) break;
    }
  }
  return quota;
}

}  // namespace

std::vector<int> allowed_cores() {
  cpu_set_t set;
  std::vector<int> cores;
  if (sched_getaffinity(0, sizeof set, &set) != 0) return cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &set)) cores.push_back(core);
  }
  return cores;
}

int default_jobs() {
  const double cores = std::min(static_cast<double>(allowed_cores().size()), std::ceil(container_quota()));
  return std::max(1, static_cast<int>(cores));
}

void run_workers(int jobs, const std::function<void()>& work, const std::function<void()>& meanwhile) {
  std::mutex mutex;
  std::condition_variable worker_ended;
  std::size_t ended = 0;
  std::exception_ptr failure;
  std::atomic<bool> stop{false};

  const auto guarded = [&](const std::function<void()>& step) {
    try {
      step();
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!stop.exchange(true)) failure = std::current_exception();
    }
  };
  const auto worker = [&] {
    obey_stop(stop);
    guarded(work);
    const std::lock_guard lock(mutex);
    ++ended;
    worker_ended.notify_one();
  };

  std::vector<std::thread> threads;
  guarded([&] {
    try {
      for (int job = 0; job < jobs; ++job) threads.emplace_back(worker);
    } catch (const std::system_error& error) {
      fail_machine("cannot start a worker thread", error.code().value());
    }
  });
  const auto all_end_soon = [&] {
    std::unique_lock lock(mutex);
    return worker_ended.wait_for(lock, std::chrono::milliseconds(200),
                                 [&] { return ended == threads.size(); });
  };
  while (!all_end_soon()) {
    if (!stop) guarded(check_interrupt);
    if (!stop && meanwhile) guarded(meanwhile);
  }
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
                  const std::function<void()>& meanwhile) {
  std::atomic<std::size_t> next{0};
  const auto take_turns = [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      check_interrupt();
      work(index);
    }
  };
  run_workers(static_cast<int>(std::min(count, static_cast<std::size_t>(jobs))), take_turns, meanwhile);
}

void parallel_for_with_waits(std::size_t count, int jobs,
                             const std::function<void(std::size_t, const GiveUpPlace&)>& work,
                             const std::function<void()>& meanwhile) {
  std::mutex mutex;
  std::condition_variable place_freed;
  int free_places = jobs;
  std::size_t next = 0;
  const auto free_place = [&](int* places) {
    const std::lock_guard lock(mutex);
    ++*places;
    place_freed.notify_one();
  };
  const auto take_a_turn = [&](std::size_t) {
    std::unique_lock lock(mutex);
    place_freed.wait(lock, [&] { return free_places > 0; });
    --free_places;
    const std::size_t index = next++;
    lock.unlock();
    std::unique_ptr<int, decltype(free_place)> place(&free_places, free_place);
    check_interrupt();
    work(index, [&] { place.reset(); });
  };
  parallel_for(count, 3 * jobs, take_a_turn, meanwhile);
}

}  // namespace arena
