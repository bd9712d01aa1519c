#pragma once

#include <chrono>
#include <optional>

#include "system/child.hpp"
#include "text/units.hpp"

namespace arena {

// Times a bot's calls: computing and sleeping count, waiting for a core does not.
//
// Processor time and waiting come from the kernel. They are read only around calls that are slow or far
// apart, since a call that took less than its limit by the wall needs no closer look.
class FairClock {
 public:
  using Time = std::chrono::steady_clock::time_point;
  enum class Verdict { in_time, over_limit, over_wall_limit };

  FairClock(const Child& process, bool kernel_reports_waiting);

  // Around the writing of a request.
  void start(Duration limit);
  void sent();
  Time started() const { return started_; }

  // The bot may have been held up by a full output pipe, which is not sleep of its own choosing.
  void excuse_sleep();

  // How long to wait before the next look at a call that is still running.
  Duration patience() const;
  Verdict look();

  // What an answered call is charged. The host's claim of how long it took can only add sleep.
  Duration stop(Duration claimed);

 private:
  struct Reading {
    Duration computed{}, waited{};
  };

  Reading read();
  bool is_sleeping() const;
  Duration computed_in_call(const Reading& now) const;

  const Child& process_;
  bool kernel_reports_waiting_;
  Descriptor statistics_;

  Reading base_;
  Time base_time_;
  Duration in_calls_since_base_{};

  Duration limit_{};
  Duration debt_{};  // computing between calls, charged to the next
  Duration charged_so_far_{};
  Time started_, sleep_counts_from_;
  bool sleep_excused_ = false;
  std::optional<Duration> awake_at_excuse_;  // of the thread that reads the output
};

}  // namespace arena
