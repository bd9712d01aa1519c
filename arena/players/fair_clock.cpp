#include "players/fair_clock.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "system/errors.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;

// How old a reading may be when a call starts, and so the most that a call can be undercharged.
constexpr Duration reading_lifetime = 1ms;

FairClock::Time now() { return std::chrono::steady_clock::now(); }

Descriptor open_process_file(pid_t pid, const char* name) {
  Descriptor file(::open(fmt::format("/proc/{}/{}", pid, name).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && (errno == EMFILE || errno == ENFILE || errno == ENOMEM))
    fail_machine("cannot read a bot's clock");
  return file;
}

// A schedstat file begins with the time spent running, and the time spent waiting for a core.
std::optional<std::pair<Duration, Duration>> read_schedstat(const Descriptor& file) {
  std::array<char, 96> line{};
  if (pread(file.get(), line.data(), line.size() - 1, 0) <= 0) return std::nullopt;
  char* second_field = line.data();
  const Duration ran(std::strtoll(line.data(), &second_field, 10));
  return std::pair(ran, Duration(std::strtoll(second_field, nullptr, 10)));
}

// Only while this thread runs or waits for a core can a full output pipe hold a bot up.
Duration time_awake() {
  const auto times = read_schedstat(open_process_file(gettid(), "schedstat"));
  return times ? times->first + times->second : now().time_since_epoch();
}

}  // namespace

FairClock::FairClock(const Child& process, bool kernel_reports_waiting)
    : process_(process), kernel_reports_waiting_(kernel_reports_waiting), base_time_(now()) {}

FairClock::Reading FairClock::read() {
  Reading reading{process_.processor_time(), {}};
  if (kernel_reports_waiting_ && !statistics_) statistics_ = open_process_file(process_.pid(), "schedstat");
  const auto times = kernel_reports_waiting_ ? read_schedstat(statistics_) : std::nullopt;
  kernel_reports_waiting_ = times.has_value();
  if (times) reading.waited = times->second;
  return reading;
}

bool FairClock::is_sleeping() const {
  const Descriptor file = open_process_file(process_.pid(), "stat");
  std::array<char, 128> line{};
  if (::read(file.get(), line.data(), line.size() - 1) <= 0) return false;
  const std::string_view fields(line.data());
  const std::size_t name_end = fields.rfind(") ");
  return name_end != std::string_view::npos && (line[name_end + 2] == 'S' || line[name_end + 2] == 'T');
}

void FairClock::start(Duration limit) {
  limit_ = limit;
  debt_ = charged_so_far_ = {};
  sleep_excused_ = false;
  awake_at_excuse_.reset();
  started_ = now();
  if (started_ - base_time_ <= reading_lifetime) return;
  const Reading reading = read();
  debt_ = std::max(Duration{}, reading.computed - base_.computed - in_calls_since_base_ - reading_lifetime);
  base_ = reading;
  base_time_ = started_;
  in_calls_since_base_ = {};
}

void FairClock::sent() { sleep_counts_from_ = now(); }

void FairClock::excuse_sleep() {
  // Excusing all sleep each time would let a bot print and doze by turns until the wall limit.
  if (awake_at_excuse_) return;
  if (sleep_excused_) awake_at_excuse_ = time_awake();
  sleep_excused_ = true;
  sleep_counts_from_ = now();
}

Duration FairClock::computed_in_call(const Reading& now) const {
  return debt_ + std::max(Duration{}, now.computed - base_.computed - (started_ - base_time_));
}

Duration FairClock::patience() const { return std::clamp<Duration>(limit_ - charged_so_far_, 1ms, 100ms); }

FairClock::Verdict FairClock::look() {
  // The kernel adds up a wait only once it is over, so sleep can be told only while the bot is asleep.
  const Time moment = now();
  const bool sleeping = kernel_reports_waiting_ && is_sleeping();
  const Reading reading = read();
  charged_so_far_ = computed_in_call(reading);
  if (sleeping) {
    const Duration held_up = awake_at_excuse_ ? time_awake() - *awake_at_excuse_ : Duration{};
    charged_so_far_ =
        std::max(charged_so_far_, moment - sleep_counts_from_ - (reading.waited - base_.waited) - held_up);
  }
  if (charged_so_far_ > limit_) return Verdict::over_limit;
  return moment - started_ > 10s + 50 * limit_ ? Verdict::over_wall_limit : Verdict::in_time;
}

Duration FairClock::stop(Duration claimed) {
  const Time moment = now();
  const Duration wall = moment - started_;
  claimed = std::clamp(claimed, Duration{}, wall);
  if (wall <= reading_lifetime) {
    in_calls_since_base_ += wall;
    return debt_ + claimed;
  }
  const Reading reading = read();
  Duration charged = computed_in_call(reading);
  if (kernel_reports_waiting_ && !sleep_excused_)
    charged = std::max(charged, claimed - (reading.waited - base_.waited));
  base_ = reading;
  base_time_ = moment;
  in_calls_since_base_ = {};
  return charged;
}

}  // namespace arena
