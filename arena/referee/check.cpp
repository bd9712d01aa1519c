#include "referee/check.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"

namespace arena {

std::uint64_t game_seed(std::uint64_t rubric_seed, std::int64_t game) {
  return Digest().add("check").add(rubric_seed).add(static_cast<std::uint64_t>(game)).number();
}

std::int64_t read_share(const config::Value& test, const std::string& key) {
  const config::Value value = test.at(key);
  const std::string written = value.text();
  const bool percent = written.ends_with('%');
  const auto number =
      text::parse_number(text::trim(std::string_view(written).substr(0, written.size() - (percent ? 1 : 0))));
  const std::int64_t share =
      number && *number > 0 && *number <= 100 ? std::llround(*number * (percent ? 1e4 : 1e6)) : 0;
  if (share < 1 || share > whole_share) {
    value.fail(fmt::format(R"("{}" must be above 0 and at most 100%, as in 60% or 0.6, but is {})", key,
                           text::in_quotes(written)));
  }
  return share;
}

std::string format_share(std::int64_t share) {
  return fmt::format("{:g}%", static_cast<double>(share) / 10'000);
}

std::int64_t half_points_for(std::int64_t share, std::int64_t games) {
  return (2 * games * share + whole_share - 1) / whole_share;
}

std::string count_summary(const Finding& finding, std::int64_t tried, std::string_view noun) {
  if (tried < finding.total)
    return fmt::format("Stopped at {} {} of {}, the first that failed.", noun, tried, finding.total);
  return fmt::format("Right in {} of {}.", finding.passed, text::counted(finding.total, noun));
}

}  // namespace arena
