#include "base/text/progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/quantities.hpp"
#include "base/text/words.hpp"

namespace arena {

void Progress::draw() const {
  constexpr std::size_t bar_width = 20;
  const std::int64_t done = std::min<std::int64_t>(done_, total_);
  const double share = total_ == 0 ? 1 : static_cast<double>(done) / static_cast<double>(total_);
  std::string line = fmt::format("{} [{:<{}}] {}/{}", activity_,
                                 std::string(static_cast<std::size_t>(share * bar_width), '#'), bar_width,
                                 text::grouped(done), text::grouped(total_));
  if (done > 0) {
    const std::chrono::duration<double> left = (std::chrono::steady_clock::now() - began_) * (1 / share - 1);
    const double seconds = std::clamp(left.count(), 1.0, 1e9);
    line +=
        ", about " + text::rough_duration(std::chrono::seconds(static_cast<std::int64_t>(seconds))) + " left";
  }
  reporter_.show_status(line);
}

}  // namespace arena
