#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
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

// For work deep inside a job, which has no Reporter and is usually quick. It shows itself after a second.
class QuietProgress {
 public:
  static inline Reporter* reporter = nullptr;  // of the whole program

  QuietProgress(const char* activity, std::int64_t total) : activity_(activity), total_(total) {}
  void advance();

 private:
  const char* activity_;
  std::int64_t total_, done_ = 0;
  std::chrono::steady_clock::time_point next_drawing_ =
      std::chrono::steady_clock::now() + std::chrono::seconds(1);
  std::optional<Progress> shown_;
};

}  // namespace arena
