#include "grading/lateness.hpp"

#include <cctz/time_zone.h>

#include <algorithm>

#include "base/text/words.hpp"
#include "referee/check.hpp"

namespace arena {
namespace {

using namespace std::chrono_literals;
using Instant = std::chrono::sys_seconds;

constexpr std::chrono::seconds longest_delay = std::chrono::days(1000);

std::optional<cctz::time_zone> find_zone(const std::string& name) {
  // The library would also take a file, or this machine's own zone.
  const bool is_name =
      name.find_first_of(":.") == std::string::npos && !name.starts_with('/') && name != "localtime";
  cctz::time_zone zone;
  return is_name && !name.empty() && cctz::load_time_zone(name, &zone) ? std::optional(zone) : std::nullopt;
}

// The first and the last instant that a time of day may mean, as the clocks change.
std::pair<Instant, Instant> instants_of(cctz::civil_second time, const cctz::time_zone& zone) {
  const cctz::time_zone::civil_lookup found = zone.lookup(time);
  return std::minmax(found.pre, found.post);
}

cctz::civil_second civil_time(const Moment& moment) {
  return cctz::convert(moment.clock, cctz::utc_time_zone());
}

Instant instant_of(const Moment& moment) { return moment.clock - moment.offset.value_or(0s); }

Duration bounded_delay(std::chrono::seconds delay) { return std::clamp(delay, {}, longest_delay); }

Instant days_after(Instant due, std::chrono::days days, const cctz::time_zone& zone) {
  const cctz::civil_second local = cctz::convert(due, zone) + std::chrono::seconds(days).count();
  return days == 0s ? due : instants_of(local, zone).second;
}

Duration calendar_delay(Instant due, Instant time, const cctz::time_zone& zone) {
  if (time <= due || time - due > longest_delay) return bounded_delay(time - due);
  auto days = std::chrono::floor<std::chrono::days>(time - due) + std::chrono::days(1);
  while (days_after(due, days, zone) >= time) --days;
  return days + std::min<Duration>(time - days_after(due, days, zone), 24h);
}

Moment read_due(const config::Value& due, const std::optional<cctz::time_zone>& zone) {
  std::optional<Moment> moment = text::parse_moment(due.text());
  if (!moment || (!moment->offset && !zone)) {
    due.fail(
        "\"due\" must be a date and time, with a `timezone` or its offset from UTC, as in "
        "2027-02-01T23:59:00+01:00, but is " +
        text::in_quotes(due.text()));
  }
  if (zone && !moment->offset)
    moment->offset = moment->clock - instants_of(civil_time(*moment), *zone).second;
  return *moment;
}

// A bare 1 could mean a point, 1% or everything.
std::int64_t read_penalty(const config::Value& late, const std::string& key) {
  const std::string written = late.at(key).text();
  if (text::parse_number(written) >= 1)
    late.at(key).fail(text::in_quotes(key) + " is a share of the full marks; write it with a sign, as in " +
                      written + '%');
  return read_share(late, key);
}

}  // namespace

std::optional<Delay> Deadline::delay_of(const std::optional<Moment>& time) const {
  if (!due || !time) return std::nullopt;
  if (const auto zone = find_zone(timezone)) {
    const Instant instant = time->offset ? instant_of(*time) : instants_of(civil_time(*time), *zone).first;
    return Delay{calendar_delay(instant_of(*due), instant, *zone)};
  }
  const Duration by_clocks = bounded_delay(time->clock - due->clock);
  if (!time->offset) return Delay{by_clocks};
  const Duration passed = bounded_delay(instant_of(*time) - instant_of(*due));
  const bool clocks_may_have_changed = std::chrono::abs(*time->offset - due->offset.value_or(0s)) == 1h;
  if (!clocks_may_have_changed) return Delay{passed};
  return Delay{passed, std::min(passed, by_clocks), std::max(passed, by_clocks)};
}

Instant Deadline::extended_by(Duration extension) const {
  const auto days = std::chrono::floor<std::chrono::days>(extension);
  return days_after(instant_of(due.value()), days, find_zone(timezone).value_or(cctz::utc_time_zone())) +
         std::chrono::floor<std::chrono::seconds>(extension - days);
}

Delay Deadline::delay_by_moodle(Duration stated) const {
  if (stated < 1h) return {stated};
  const auto counted = [&, zone = find_zone(timezone)](Duration delay) {
    if (!zone || !due) return delay;
    const Instant from = instant_of(*due);
    return calendar_delay(from, from + std::chrono::floor<std::chrono::seconds>(delay), *zone);
  };
  return {counted(stated + 1s) - 1s, counted(stated + 1s),
          counted(stated + (stated < 24h ? 1min : 60min) - 1s)};
}

std::int64_t Deadline::share_lost(Duration delay) const {
  if (delay <= Duration{}) return 0;
  return std::min(
      at_most, penalty * (per ? (std::min<Duration>(delay, longest_delay) + *per - Duration(1)) / *per : 1));
}

Deadline read_deadline(const config::Value& rubric) {
  Deadline deadline;
  if (const auto zone = rubric.find("timezone")) {
    deadline.timezone = zone->text();
    if (!find_zone("Europe/London"))
      zone->fail("this machine has no list of time zones; install the package tzdata");
    if (!find_zone(deadline.timezone))
      zone->fail("no time zone is called " + text::in_quotes(deadline.timezone) +
                 "; write it as in America/New_York");
  }
  if (const auto due = rubric.find("due")) deadline.due = read_due(*due, find_zone(deadline.timezone));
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
