#include "host/own_clock.hpp"

#include <dlfcn.h>
#include <sys/resource.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <optional>

#include "host/replies.hpp"

namespace arena::host {
namespace {

using std::chrono::nanoseconds;

// The kernel is asked no more often than this, so that a bot may look at the time in its innermost loop.
constexpr auto reading_interval = std::chrono::microseconds(500);

int read_real_clock(clockid_t clock, timespec* time) {
  static const auto real = reinterpret_cast<decltype(&clock_gettime)>(dlsym(RTLD_NEXT, "clock_gettime"));
  return real(clock, time);
}

nanoseconds span_of(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

timespec as_timespec(nanoseconds time) {
  return {time / std::chrono::seconds(1), (time % std::chrono::seconds(1)).count()};
}

nanoseconds real_clock(clockid_t clock) {
  timespec time{};
  read_real_clock(clock, &time);
  return span_of(time);
}

struct Usage {
  nanoseconds computed;
  long sleeps;
};

Usage read_usage() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return {real_clock(CLOCK_THREAD_CPUTIME_ID), usage.ru_nvcsw};
}

volatile std::sig_atomic_t was_paused = 0;

class OwnClock {
 public:
  bool has_started() const { return has_started_; }

  void start(const protocol::Countdown& countdown) {
    last_reading_ = real_time();
    if (!has_started_) {
      at_last_reading_ = last_reading_;
      calendar_ = real_clock(CLOCK_REALTIME) - last_reading_;
      has_started_ = true;
    }
    if (usage_) usage_ = read_usage();
    was_paused = 0;
    call_began_ = at_last_reading_ = std::max(at_last_reading_, latest_);
    countdown_ = countdown;
  }

  void stop() {
    if (usage_) take_reading(real_time());
  }

  void overlook_readings(bool is_set) {
    is_overlooked_ = is_set;
    usage_.reset();
  }

  nanoseconds now() {
    if (!is_overlooked_) note_variation();
    const nanoseconds real = real_time();
    if (!usage_ || real - last_reading_ > reading_interval) take_reading(real);
    return latest_ = std::max(latest_, at_last_reading_ + (real - last_reading_));
  }

  // Nothing for a clock that does not go by the wall.
  std::optional<nanoseconds> now_by(clockid_t clock) {
    if (!has_started_) return std::nullopt;
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) return now() + calendar_;
    if (clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_MONOTONIC_COARSE ||
        clock == CLOCK_BOOTTIME)
      return now();
    note_variation();
    return std::nullopt;
  }

  std::int64_t left_of_call() { return left_of(countdown_.call); }
  std::int64_t left_of_bank() {
    return countdown_.drains_bank != 0 ? left_of(countdown_.bank) : countdown_.bank;
  }

 private:
  std::int64_t left_of(std::int64_t granted) {
    return std::max<std::int64_t>(0, granted - (now() - call_began_).count());
  }

  // A spell with any sleep in it counts in full, as the bot cannot see how much of it was waiting.
  void take_reading(nanoseconds real) {
    const Usage usage = read_usage();
    const bool only_computed = usage_ && (usage.sleeps == usage_->sleeps || was_paused != 0);
    at_last_reading_ += only_computed ? usage.computed - usage_->computed : real - last_reading_;
    was_paused = 0;
    last_reading_ = real;
    usage_ = usage;
  }

  bool has_started_ = false, is_overlooked_ = false;
  protocol::Countdown countdown_;
  nanoseconds calendar_{};      // what the time of day is ahead of the monotonic clock
  nanoseconds last_reading_{};  // in real time
  nanoseconds at_last_reading_{}, call_began_{}, latest_{};
  std::optional<Usage> usage_;  // at the last reading; a bot that never asks pays for none
};

constinit OwnClock own_clock;

}  // namespace

nanoseconds real_time() { return real_clock(CLOCK_MONOTONIC); }

void notice_pauses() {
  std::signal(SIGCONT, [](int /*signal*/) { was_paused = 1; });
}

void start_own_clock(const protocol::Countdown& countdown) { own_clock.start(countdown); }
void stop_own_clock() { own_clock.stop(); }

void overlook_readings(bool is_set) { own_clock.overlook_readings(is_set); }

void note_variation() {
  if (own_clock.has_started()) note_habit(protocol::may_vary);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

std::int64_t arena_nanoseconds_left() { return own_clock.left_of_call(); }
std::int64_t arena_game_nanoseconds_left() { return own_clock.left_of_bank(); }

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const std::optional<nanoseconds> now = own_clock.now_by(clock);
  if (!now) return read_real_clock(clock, time);
  *time = as_timespec(*now);
  return 0;
}

int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

// A moment to sleep until is one on the bot's own clock.
int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
  static const auto real = reinterpret_cast<decltype(&clock_nanosleep)>(dlsym(RTLD_NEXT, "clock_nanosleep"));
  const std::optional<nanoseconds> now =
      (flags & TIMER_ABSTIME) != 0 ? own_clock.now_by(clock) : std::nullopt;
  if (!now) return real(clock, flags, time, left);
  const timespec span = as_timespec(std::max(nanoseconds{}, span_of(*time) - *now));
  return real(clock, 0, &span, nullptr);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace arena::host
