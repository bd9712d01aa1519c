#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace arena {

// A date and time of day, as someone's clock showed it.
struct Moment {
  std::chrono::sys_seconds clock;
  std::optional<std::chrono::seconds> offset;  // from UTC, if it is known
};

Moment now_in_utc();

namespace text {

// ISO 8601, with T or a space, and with or without seconds and an offset.
std::optional<Moment> parse_moment(std::string_view text);

// In a layout of strptime's, in English.
std::optional<Moment> parse_moment(std::string_view text, const char* layout);

std::string format_moment(const Moment& moment);  // "2027-02-01 23:59:00+01:00"

}  // namespace text
}  // namespace arena
