#pragma once

#include <chrono>
#include <mutex>

#include "grading/marking.hpp"

namespace arena::cli {

// What `arena check` shows a person: progress, each result as it comes, and last the failure to look at
// first.
class CheckReport {
 public:
  CheckReport(const Rubric& rubric, const Grade& grade, bool prints_results);

  MarkingEvents events();
  void finish() const;

 private:
  void show_progress(const std::string& place, Duration call);
  void show_result(const TestResult& test);

  const Rubric& rubric_;
  const Grade& grade_;
  bool prints_results_;
  std::mutex mutex_;
  std::size_t tests_done_ = 0;
  Duration slowest_{};
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now(), drawn_{};
};

}  // namespace arena::cli
