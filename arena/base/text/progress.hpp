#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

#include "base/text/reporter.hpp"

namespace arena {

// A bar with an estimate of the time left. Any thread may advance it.
class Progress {
 public:
  Progress(Reporter& reporter, std::string activity, std::int64_t total)
      : reporter_(reporter), activity_(std::move(activity)), total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { reporter_.show_status(""); }

  void advance(std::int64_t steps = 1) { done_ += steps; }
  void draw() const;

 private:
  Reporter& reporter_;
  std::string activity_;
  std::int64_t total_;
  std::atomic<std::int64_t> done_{0};
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace arena
