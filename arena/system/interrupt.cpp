#include "system/interrupt.hpp"

#include <csignal>
#include <utility>

#include "system/errors.hpp"

namespace arena {
namespace {

std::atomic<bool> signal_arrived{false};
thread_local const std::atomic<bool>* thread_stop = nullptr;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { signal_arrived = true; };
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  // nohup ignores SIGHUP, and that choice stands.
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // An inherited SIG_IGN would discard how each child ended.
  std::signal(SIGCHLD, SIG_DFL);
}

bool interrupt_is_pending() { return signal_arrived || (thread_stop != nullptr && *thread_stop); }

void check_interrupt() {
  if (interrupt_is_pending()) throw Interrupted();
}

StopScope::StopScope(const std::atomic<bool>& stop) : outer_(std::exchange(thread_stop, &stop)) {}

StopScope::~StopScope() { thread_stop = outer_; }

}  // namespace arena
