#pragma once

#include <atomic>

namespace arena {

// Turns SIGINT, SIGTERM and SIGHUP into a request to stop, and SIGPIPE and SIGXFSZ into plain errors.
// A process that still runs 0.75 s after the request ends there, with status 130.
void catch_interrupts();

// Throws Interrupted once a stop was requested. Long work calls it at least ten times a second.
void check_interrupt();
bool interrupt_is_pending();

// While one lives, check_interrupt() on its thread also obeys `stop`: how one worker's failure ends the rest.
class StopScope {
 public:
  explicit StopScope(const std::atomic<bool>& stop);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

 private:
  const std::atomic<bool>* outer_;
};

}  // namespace arena
