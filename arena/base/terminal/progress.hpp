#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

namespace arena {

// A bar with an estimate of the time left, on a terminal only. Any thread may advance it.
class Progress {
 public:
  Progress(std::string activity, std::int64_t total) : activity_(std::move(activity)), total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::int64_t steps = 1) { done_ += steps; }
  void draw() const;

 private:
  std::string activity_;
  std::int64_t total_;
  std::atomic<std::int64_t> done_{0};
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace arena
