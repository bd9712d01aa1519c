#include "referee/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/system/hashing.hpp"
#include "base/text/words.hpp"

namespace arena {

std::uint64_t game_seed(std::uint64_t rubric_seed, std::int64_t game) {
  return Digest().add("check").add(rubric_seed).add(static_cast<std::uint64_t>(game)).number();
}

Names feedback_names(Side side, std::size_t sides) {
  Names names;
  for (std::size_t rival = 1; rival < sides; ++rival)
    names.push_back(sides == 2 ? "The opponent" : fmt::format("Opponent {}", rival));
  names.insert(names.begin() + static_cast<std::ptrdiff_t>(side), "Your bot");
  return names;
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

std::optional<CaseWalk::Step> CaseWalk::next(const Finding& finding) {
  if (covered_ >= std::min(total_, finding.total) || (finding.failure && bot_.may_stop_early()))
    return std::nullopt;
  const std::int64_t stretch = ((covered_ + 1) * least_sample - 1) / total_;
  const std::int64_t end = (stretch + 1) * total_ / least_sample;
  Step step{covered_};
  if (end - covered_ > 1 && bot_.must_skip()) {
    step.weight = end - covered_;
    // Drawn, as cases often repeat a pattern; but the last tends to be the hardest.
    const auto drawn =
        static_cast<std::int64_t>(game_seed(0, stretch) % static_cast<std::uint64_t>(step.weight));
    step.index = end == total_ ? end - 1 : covered_ + drawn;
  }
  covered_ += step.weight;
  bot_.reached(fmt::format("{} {} of {}", noun_, step.index + 1, total_));
  return step;
}

std::string count_summary(const Finding& finding, std::int64_t covered, std::string_view noun) {
  if (covered < finding.total)
    return fmt::format("Stopped at {} {} of {}, the first that failed.", noun, covered, finding.total);
  return fmt::format("Right in {} of {}.", finding.passed, text::counted(finding.total, noun));
}

}  // namespace arena
