#include "base/text/quantities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "base/text/words.hpp"

namespace arena::text {
namespace {

using Units = std::initializer_list<std::pair<std::string_view, double>>;

std::optional<std::int64_t> parse_with_unit(std::string_view text, Units units) {
  const std::size_t unit_start = std::min(text.find_first_not_of("+-0123456789. "), text.size());
  const std::optional<double> number = parse_number(trim(text.substr(0, unit_start)));
  const std::string unit = lower(trim(text.substr(unit_start)));
  for (const auto& [name, scale] : units) {
    // The clamp keeps a huge value huge, for the caller's range check to refuse.
    if (number && unit == name) return std::llround(std::clamp(*number * scale, -9e18, 9e18));
  }
  return std::nullopt;
}

std::string format_with_unit(std::int64_t amount, Units largest_first) {
  for (const auto& [name, scale] : largest_first) {
    const auto unit = static_cast<std::int64_t>(scale);
    if (amount % unit == 0 && (amount != 0 || unit == 1)) return fmt::format("{}{}", amount / unit, name);
  }
  return {};
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::optional<Duration> parse_duration(std::string_view text) {
  const Units units{{"ns", 1},         {"us", 1e3},        {"µs", 1e3},        {"ms", 1e6},
                    {"s", 1e9},        {"sec", 1e9},       {"secs", 1e9},      {"second", 1e9},
                    {"seconds", 1e9},  {"m", 6e10},        {"min", 6e10},      {"mins", 6e10},
                    {"minute", 6e10},  {"minutes", 6e10},  {"h", 3.6e12},      {"hour", 3.6e12},
                    {"hours", 3.6e12}, {"d", 8.64e13},     {"day", 8.64e13},   {"days", 8.64e13},
                    {"w", 6.048e14},   {"week", 6.048e14}, {"weeks", 6.048e14}};
  Duration sum{};
  do {
    const std::size_t end =
        std::min(text.find_first_of("0123456789", text.find_first_not_of("+-0123456789. ")), text.size());
    const auto count = parse_with_unit(text.substr(0, end), units);
    if (!count || (*count < 0 && end < text.size())) return std::nullopt;
    sum += std::min(Duration(*count), Duration::max() - sum);
    text.remove_prefix(end);
  } while (!text.empty());
  return sum;
}

std::optional<std::int64_t> parse_size(std::string_view text) {
  return parse_with_unit(
      text,
      {{"b", 1}, {"kb", 1e3}, {"mb", 1e6}, {"gb", 1e9}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}});
}

std::string format_duration(Duration time) {
  return format_with_unit(time.count(), {{"h", 3.6e12}, {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}});
}

std::string format_size(std::int64_t bytes) {
  return format_with_unit(bytes, {{"GiB", 0x1p30}, {"MiB", 0x1p20}, {"KiB", 0x1p10}, {"MB", 1e6}, {"B", 1}});
}

std::string spelled_duration(Duration time) {
  std::int64_t seconds = std::chrono::ceil<std::chrono::seconds>(time).count();
  std::vector<std::string> parts;
  for (const auto& [unit, length] :
       {std::pair{"day", 86'400}, {"hour", 3600}, {"minute", 60}, {"second", 1}}) {
    if (seconds >= length) parts.push_back(counted(seconds / length, unit));
    seconds %= length;
  }
  return parts.empty() ? "0 seconds" : joined(parts, " ");
}

std::string rough_duration(Duration time) {
  const double seconds = std::chrono::duration<double>(time).count();
  const auto whole = std::llround(seconds);
  if (seconds < 0.01) return fmt::format("{:.2g} ms", seconds * 1e3);
  if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1e3);
  if (seconds < 10) return fmt::format("{:.1f} s", seconds);
  if (whole < 120) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min", whole / 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace arena::text
