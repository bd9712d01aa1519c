#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace arena {

using Duration = std::chrono::nanoseconds;

namespace text {

// Numbers with their units: "100ms", "1.5 s", "2d 3h". A bare number is not a time.
std::optional<Duration> parse_duration(std::string_view text);

// A number and its unit: "64KiB", "256 MB". KB, MB and GB count in thousands.
std::optional<std::int64_t> parse_size(std::string_view text);

// A finite decimal number.
std::optional<double> parse_number(std::string_view text);

// Exact, in the largest unit that keeps the number whole, and read back by the functions above.
std::string format_duration(Duration time);
std::string format_size(std::int64_t bytes);

// To the second: "2 days 3 hours".
std::string spelled_duration(Duration time);

// Rounded for reading: "3.2 ms", "14 s", "2 h 5 min".
std::string rough_duration(Duration time);

}  // namespace text
}  // namespace arena
