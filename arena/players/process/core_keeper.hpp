#pragma once

#include <sched.h>

#include <chrono>
#include <map>
#include <random>
#include <vector>

#include "base/text/quantities.hpp"

namespace arena {

// Keeps a worker thread on one core, because a call to a bot on the same core costs a fraction of one
// across cores. It moves when other programs crowd that core while another stands idle.
class CoreKeeper {
 public:
  CoreKeeper();
  CoreKeeper(const CoreKeeper&) = delete;
  CoreKeeper& operator=(const CoreKeeper&) = delete;
  ~CoreKeeper();

  bool review_is_due() const { return std::chrono::steady_clock::now() > next_review_; }

  // `own_time` is all the processor time of the worker's children so far. True if the thread moved.
  bool review(Duration own_time);

  void bring_along(pid_t process) const;

 private:
  void settle_on(int core);

  std::vector<int> allowed_;
  int core_ = -1;
  std::chrono::steady_clock::time_point last_review_, next_review_;
  std::map<int, Duration> idle_at_review_;
  Duration own_time_at_review_{};
  std::minstd_rand coin_;
};

}  // namespace arena
