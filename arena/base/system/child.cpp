#include "base/system/child.hpp"

#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <ctime>
#include <thread>
#include <utility>

#include "base/system/errors.hpp"

namespace arena {

Child::Child(Child&& other) noexcept { *this = std::move(other); }

Child& Child::operator=(Child&& other) noexcept {
  std::swap(pid_, other.pid_);
  std::swap(status_, other.status_);
  std::swap(final_processor_time_, other.final_processor_time_);
  return *this;
}

void Child::signal(int number) const {
  if (running()) ::kill(pid_, number);
}

void Child::reap(int options) {
  int status = 0;
  rusage usage{};
  pid_t reaped = 0;
  do {
    reaped = wait4(pid_, &status, options, &usage);
  } while (reaped < 0 && errno == EINTR);
  if (reaped == 0) return;
  status_ = status;
  final_processor_time_ = std::chrono::seconds(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          std::chrono::microseconds(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

int Child::wait() {
  if (running()) reap(0);
  return status_.value_or(0);
}

std::optional<int> Child::wait_for(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (auto pause = std::chrono::microseconds(50); running(); pause += pause / 4) {
    reap(WNOHANG);
    if (status_ || std::chrono::steady_clock::now() >= deadline) break;
    pause = std::min<std::chrono::microseconds>(pause, std::chrono::milliseconds(10));
    std::this_thread::sleep_for(pause);
  }
  return status_;
}

int Child::kill() {
  signal(SIGKILL);
  return wait();
}

std::chrono::nanoseconds Child::processor_time() const {
  clockid_t clock{};
  timespec time{};
  if (!running() || clock_getcpuclockid(pid_, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    return final_processor_time_;
  }
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace arena
