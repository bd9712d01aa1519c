#pragma once

#include <chrono>

#include "base/system/child.hpp"
#include "base/text/quantities.hpp"

namespace arena {

// Times a bot's calls: computing and sleeping count; waiting for a core or for the arena, and pauses, do not.
//
// While the arena's thread is blocked, listening to the bot's pipes, it holds the bot up in no way. So the
// time spent listening, less the bot's waits for a core, is the bot's own, whatever it prints or claims. The
// thread listens in short spells, and one that lasts longer than was asked for was a pause.
//
// Processor time and waiting come from the kernel. They are read only around calls that are slow or far
// apart.
class FairClock {
 public:
  using Time = std::chrono::steady_clock::time_point;

  FairClock(const Child& process, bool kernel_reports_waiting, bool bot_can_stop_itself);

  // The processor time that the host had used before any code of the bot's ran.
  void excuse_setup(Duration computed) { base_.computed = computed; }

  // Around the writing of a request.
  void start(Duration limit);
  void sent();

  // The output pipe may have been full, so that only the time spent listening tells how long the bot slept.
  void note_flood() { flooded_ = true; }

  // How long to listen before the next look; nothing once it is due.
  Duration patience() const;

  // These two bring the figures below up to date: for a call that is still running, and for one that is over.
  // The host's claim of how long the call took can only add sleep.
  void look();
  void stop(Duration claimed);

  Duration charged() const { return charged_; }
  bool was_mostly_asleep() const { return computed_ < charged_ / 10; }
  Duration elapsed() const { return elapsed_; }  // by the wall, without pauses

 private:
  struct Reading {
    Duration computed{}, waited{};
    Duration arena_awake{};  // how long this thread has run, or waited to
    long long turns = 0;     // that the bot has had on a core, each after a wait
  };

  Reading read();
  char state() const;
  void rebase(const Reading& reading, Time moment);
  Reading end_spell(Time moment, bool stopped);
  void charge_sleep(Duration span, const Reading& reading);

  const Child& process_;
  bool kernel_reports_waiting_, bot_can_stop_itself_;
  Descriptor statistics_;

  Reading base_;
  Time base_time_;
  Duration in_calls_since_base_{};
  int requests_since_base_ = 0;
  bool has_loaded_ = false;  // loading is the one call that begins without a request

  Duration limit_{}, spell_{};
  Duration debt_{};  // computing between calls, charged to the next
  Duration charged_{}, computed_{}, elapsed_{}, listened_{}, paused_{};
  Duration waited_to_begin_{};  // for a core, before the host read the request
  Duration awake_at_last_look_{};
  Time started_, sent_, last_look_;
  bool flooded_ = false;
  bool was_stopped_ = false;  // at the last look, from outside
};

// The processor time of the calling thread.
Duration thread_time();

}  // namespace arena
