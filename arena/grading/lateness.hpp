#pragma once

#include "base/config/value.hpp"
#include "grading/grade.hpp"

namespace arena {

// A rubric's `due` and `late`.
struct Deadline {
  std::optional<Moment> due;  // with its offset
  std::int64_t penalty = 0;   // these two are shares of the full marks
  std::int64_t at_most = 0;
  std::optional<Duration> per;

  // How long after `due` it is, or 0. A clock that does not name its zone is taken to be in that of `due`.
  std::optional<Duration> delay_of(const std::optional<Moment>& time) const;

  // Each period that has begun counts whole.
  std::int64_t share_lost(Duration delay) const;
};

Deadline read_deadline(const config::Value& rubric);

// A delay, an extension or a period.
Duration read_days(const config::Value& value, Duration least);

}  // namespace arena
