#include "base/system/interrupt.hpp"

#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <string_view>
#include <tuple>

#include "base/system/errors.hpp"

namespace arena {
namespace {

std::atomic<bool> signal_arrived{false};
thread_local const std::atomic<bool>* thread_stop = nullptr;

// Runs and gradings survive a kill, so they survive this.
void end_at_once(int /*signal*/) {
  constexpr std::string_view message = "\nInterrupted.\n";
  pollfd errors{STDERR_FILENO, POLLOUT, 0};
  if (poll(&errors, 1, 0) == 1) std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(130);
}

// The timer is for work that cannot look at the request: a library's long call, or a write to a full pipe.
void request_stop(int /*signal*/) {
  if (signal_arrived.exchange(true)) return;
  std::signal(SIGALRM, end_at_once);
  const itimerval patience{.it_interval = {}, .it_value = {0, 750'000}};
  setitimer(ITIMER_REAL, &patience, nullptr);
}

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = request_stop;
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

void obey_stop(const std::atomic<bool>& stop) { thread_stop = &stop; }

}  // namespace arena
