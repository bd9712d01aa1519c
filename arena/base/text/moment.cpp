#include "base/text/moment.hpp"

#include <fmt/core.h>

#include <array>
#include <ctime>

#include "base/text/words.hpp"

namespace arena::text {

std::optional<Moment> parse_moment(std::string_view text, const char* layout) {
  const std::string whole(text);
  std::tm parts{};
  const char* rest = strptime(whole.c_str(), layout, &parts);
  if (rest == nullptr || *rest != 0) return std::nullopt;
  const std::chrono::seconds offset(parts.tm_gmtoff);
  const int day = parts.tm_mday;
  const Moment moment{std::chrono::sys_seconds(std::chrono::seconds(timegm(&parts))),
                      std::string_view(layout).ends_with("%z") ? std::optional(offset) : std::nullopt};
  // strptime accepts 30 February, and timegm moves it into March.
  return parts.tm_mday == day ? std::optional(moment) : std::nullopt;
}

std::optional<Moment> parse_moment(std::string_view text) {
  std::string plain(text);
  if (const std::size_t dot = plain.find('.'); dot != std::string::npos)
    plain.erase(dot, plain.find_first_not_of("0123456789", dot + 1) - dot);
  plain = replaced(replaced(plain, "UTC", "Z"), "T", " ");
  for (const char* layout : {"%F %T %z", "%F %R %z", "%F %T", "%F %R"}) {
    if (const auto moment = parse_moment(plain, layout)) return moment;
  }
  return std::nullopt;
}

std::string format_moment(const Moment& moment) {
  const std::time_t seconds = moment.clock.time_since_epoch().count();
  std::tm parts{};
  std::array<char, 40> clock{};
  std::strftime(clock.data(), clock.size(), "%F %T", gmtime_r(&seconds, &parts));
  if (!moment.offset) return clock.data();
  const auto minutes = std::abs(moment.offset->count()) / 60;
  return fmt::format("{}{}{:02}:{:02}", clock.data(), moment.offset->count() < 0 ? '-' : '+', minutes / 60,
                     minutes % 60);
}

}  // namespace arena::text

arena::Moment arena::now_in_utc() {
  return {std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()),
          std::chrono::seconds(0)};
}
