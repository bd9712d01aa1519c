#pragma once

#include "base/config/value.hpp"
#include "grading/grade.hpp"

namespace arena {

// How late work came, as far as it can be told.
struct Delay {
  Duration stated{};
  Duration least = stated, most = stated;
};

// A rubric's `due`, `timezone` and `late`.
struct Deadline {
  std::optional<Moment> due;  // with its offset
  std::string timezone;
  std::int64_t penalty = 0;  // these two are shares of the full marks
  std::int64_t at_most = 0;
  std::optional<Duration> per;

  // How long after `due` it is, or 0. With a timezone, each day of the calendar counts as 24 hours. A clock
  // that does not name its zone is taken to be in that of `due`.
  std::optional<Delay> delay_of(const std::optional<Moment>& time) const;

  // The last instant that is on time. There must be a `due`.
  std::chrono::sys_seconds extended_by(Duration extension) const;
  // Moodle gives a delay in two units, and drops the rest.
  Delay delay_by_moodle(Duration stated) const;

  // Each period that has begun counts whole.
  std::int64_t share_lost(Duration delay) const;
};

Deadline read_deadline(const config::Value& rubric);

// A delay, an extension or a period.
Duration read_days(const config::Value& value, Duration least);

}  // namespace arena
