#include "grading/lateness.hpp"

#include <algorithm>

#include "base/text/words.hpp"
#include "referee/check.hpp"

namespace arena {
namespace {

constexpr Duration longest_delay = std::chrono::days(1000);

// A bare 1 could mean a point, 1% or everything.
std::int64_t read_penalty(const config::Value& late, const std::string& key) {
  const std::string written = late.at(key).text();
  if (text::parse_number(written) >= 1)
    late.at(key).fail(text::in_quotes(key) + " is a share of the full marks; write it with a sign, as in " +
                      written + '%');
  return read_share(late, key);
}

}  // namespace

std::optional<Duration> Deadline::delay_of(const std::optional<Moment>& time) const {
  if (!due || !time) return std::nullopt;
  const std::chrono::seconds zone = due->offset.value_or(std::chrono::seconds(0));
  const std::chrono::seconds delay = (time->clock - time->offset.value_or(zone)) - (due->clock - zone);
  return std::clamp(delay, {}, std::chrono::floor<std::chrono::seconds>(longest_delay));
}

std::int64_t Deadline::share_lost(Duration delay) const {
  if (delay <= Duration{}) return 0;
  return std::min(at_most,
                  penalty * (per ? (std::min(delay, longest_delay) + *per - Duration(1)) / *per : 1));
}

Deadline read_deadline(const config::Value& rubric) {
  Deadline deadline;
  if (const auto due = rubric.find("due")) {
    deadline.due = text::parse_moment(due->text());
    if (!deadline.due || !deadline.due->offset) {
      due->fail(
          "\"due\" must be a date and time with its offset from UTC, as in 2027-02-01T23:59:00+01:00, but "
          "is " +
          text::in_quotes(due->text()));
    }
  }
  if (const auto late = rubric.find("late")) {
    late->allow_keys({"penalty", "per", "at_most"});
    deadline.penalty = read_penalty(*late, "penalty");
    deadline.at_most = late->find("at_most") ? read_penalty(*late, "at_most") : whole_share;
    if (const auto per = late->find("per")) deadline.per = read_days(*per, std::chrono::seconds(1));
  }
  return deadline;
}

Duration read_days(const config::Value& value, Duration least) {
  return value.text() == "0" && least == Duration{} ? least : value.duration(least, longest_delay);
}

}  // namespace arena
