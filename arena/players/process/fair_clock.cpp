#include "players/process/fair_clock.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "base/system/errors.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

// How old a reading may be when a call starts, and so the most that a call can be undercharged.
constexpr Duration reading_lifetime = 1ms;

// What a call may take beyond the host's claim before the kernel is asked: a few trips through the pipes.
constexpr Duration transport_allowance = 100us;

// How late a thread may wake without having been paused.
constexpr Duration waking_allowance = 3ms;

FairClock::Time now() { return std::chrono::steady_clock::now(); }

Descriptor open_process_file(pid_t pid, const char* name) {
  Descriptor file(::open(fmt::format("/proc/{}/{}", pid, name).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && (errno == EMFILE || errno == ENFILE || errno == ENOMEM))
    fail_machine("cannot read a bot's clock");
  return file;
}

struct Waits {
  Duration time{};
  long long count = 0;
};

// A schedstat file has the time spent running, the time spent waiting for a core, and the turns on one.
std::optional<Waits> waits_in(const Descriptor& schedstat) {
  std::array<char, 96> line{};
  if (pread(schedstat.get(), line.data(), line.size() - 1, 0) <= 0) return std::nullopt;
  char* field = line.data();
  std::strtoll(field, &field, 10);
  const Duration time(std::strtoll(field, &field, 10));
  return Waits{time, std::strtoll(field, nullptr, 10)};
}

Duration time_awake() {
  thread_local const Descriptor schedstat = open_process_file(gettid(), "schedstat");
  return thread_time() + waits_in(schedstat).value_or(Waits{}).time;
}

}  // namespace

Duration thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

FairClock::FairClock(const Child& process, bool kernel_reports_waiting, bool bot_can_stop_itself)
    : process_(process),
      kernel_reports_waiting_(kernel_reports_waiting),
      bot_can_stop_itself_(bot_can_stop_itself),
      base_{.arena_awake = time_awake()},
      base_time_(now()) {}

FairClock::Reading FairClock::read() {
  if (kernel_reports_waiting_ && !statistics_) statistics_ = open_process_file(process_.pid(), "schedstat");
  const std::optional<Waits> reported = kernel_reports_waiting_ ? waits_in(statistics_) : std::nullopt;
  kernel_reports_waiting_ = reported.has_value();
  const Waits waits = reported.value_or(Waits{});
  return {process_.processor_time(), waits.time, time_awake(), waits.count};
}

char FairClock::state() const {
  const Descriptor file = open_process_file(process_.pid(), "stat");
  std::array<char, 128> line{};
  if (::read(file.get(), line.data(), line.size() - 1) <= 0) return '?';
  const std::size_t name_end = std::string_view(line.data()).rfind(") ");
  return name_end == std::string_view::npos ? '?' : line[name_end + 2];
}

void FairClock::rebase(const Reading& reading, Time moment) {
  base_ = reading;
  base_time_ = moment;
  in_calls_since_base_ = {};
  requests_since_base_ = 0;
}

void FairClock::start(Duration limit) {
  limit_ = limit;
  spell_ = std::clamp<Duration>(limit / 10, 1ms, 10ms);
  debt_ = charged_ = elapsed_ = listened_ = paused_ = waited_to_begin_ = {};
  flooded_ = was_stopped_ = false;
  started_ = now();
  if (started_ - base_time_ > reading_lifetime) {
    const Reading reading = read();
    debt_ = std::max(Duration{}, reading.computed - base_.computed - in_calls_since_base_ - reading_lifetime);
    rebase(reading, started_ = now());
  }
  last_look_ = started_;
  awake_at_last_look_ = base_.arena_awake;
}

void FairClock::sent() { sent_ = now(); }

Duration FairClock::patience() const {
  const Duration until_over = std::max<Duration>(limit_ - charged_, 1ms);
  return std::max(Duration{}, last_look_ + std::min(spell_, until_over) - now());
}

// Charges the computing so far, and adds the time since the last look unless it held a pause.
FairClock::Reading FairClock::end_spell(Time moment, bool stopped) {
  const Reading reading = read();
  const Duration wall = moment - std::exchange(last_look_, moment);
  const Duration listened =
      wall - (reading.arena_awake - std::exchange(awake_at_last_look_, reading.arena_awake));
  const bool stopped_from_outside = stopped && !bot_can_stop_itself_;
  const bool paused = listened > spell_ + waking_allowance || stopped_from_outside;
  if (!paused) listened_ += listened;
  if (std::exchange(was_stopped_, stopped_from_outside) || stopped_from_outside) {
    paused_ += wall;
  } else if (paused) {
    // The pause may have reached the bot first, while this thread still waited for a core.
    paused_ += std::min(wall, 2 * listened);
  }
  // The bot shares this thread's core, so it needs a turn there to read each request.
  if (has_loaded_ && reading.turns - base_.turns == requests_since_base_ + 1)
    waited_to_begin_ = reading.waited - base_.waited;
  // A kernel that reports no waiting makes every spell on a crowded core look like a pause.
  if (!stopped || bot_can_stop_itself_) elapsed_ += paused ? spell_ : wall;
  const Duration computed = reading.computed - base_.computed - (started_ - base_time_);
  charged_ = computed_ = debt_ + std::max(Duration{}, computed);
  return reading;
}

void FairClock::look() {
  const Time moment = now();
  const char bot_is = state();
  const Reading reading = end_spell(moment, bot_is == 'T');
  // The kernel adds up a wait only once it is over, so sleep can be told only while the bot is asleep.
  if (!kernel_reports_waiting_ || (bot_is != 'S' && bot_is != 'T')) return;
  charge_sleep(moment - sent_, reading);
}

// `span` is a part of the call, by the wall, that ends while the bot is asleep or with its reply.
void FairClock::charge_sleep(Duration span, const Reading& reading) {
  const Duration taken = flooded_ ? listened_ : std::max(listened_, span - paused_);
  charged_ = std::max(charged_, taken - (reading.waited - base_.waited));
}

void FairClock::stop(Duration claimed) {
  const Time moment = now();
  const Duration wall = moment - started_;
  claimed = std::clamp(claimed, Duration{}, wall);
  if (wall <= reading_lifetime && (wall - claimed <= transport_allowance || !kernel_reports_waiting_)) {
    in_calls_since_base_ += wall;
    if (has_loaded_) ++requests_since_base_;
    charged_ = debt_ + claimed;
  } else {
    const Reading reading = end_spell(moment, false);
    // The host's clock starts only once it has a core, so its claim lacks the first of the waits.
    if (kernel_reports_waiting_) charge_sleep(waited_to_begin_ + claimed, reading);
    rebase(reading, moment);
  }
  has_loaded_ = true;
}

}  // namespace arena
