#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace arena {

// The cores that this thread may run on.
std::vector<int> allowed_cores();

// How many workers keep the machine busy: the allowed cores, or fewer under a container's CPU quota.
int default_jobs();

// Runs `work` on `jobs` new threads, and `meanwhile` on this one about five times a second. The first
// exception interrupts the other threads, and is rethrown once they have all ended.
void run_workers(int jobs, const std::function<void()>& work, const std::function<void()>& meanwhile = {});

// Calls work(0) to work(count - 1), shared among at most `jobs` threads.
void parallel_for(std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
                  const std::function<void()>& meanwhile = {});

// The same for work that may turn out to be mostly waiting. It can then give up its place, so that the
// next index begins beside it; at most three times `jobs` go on at once.
using GiveUpPlace = std::function<void()>;
void parallel_for_with_waits(std::size_t count, int jobs,
                             const std::function<void(std::size_t, const GiveUpPlace&)>& work,
                             const std::function<void()>& meanwhile);

}  // namespace arena
