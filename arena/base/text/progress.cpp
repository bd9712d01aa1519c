#include "base/text/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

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

void QuietProgress::advance() {
  ++done_;
  if (reporter == nullptr || std::chrono::steady_clock::now() < next_drawing_) return;
  if (!shown_) {
    shown_.emplace(*reporter, activity_, total_ - done_);
    done_ = 0;
  }
  shown_->advance(std::exchange(done_, 0));
  shown_->draw();
  next_drawing_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
}

}  // namespace arena
