#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arena {

// Hears what a long job has to say while it runs, from any of its threads. This one ignores it all.
class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual void note(std::string_view /*message*/) {}
  virtual void warn(std::string_view /*message*/) {}

  // One line, which whatever comes next replaces.
  virtual void show_status(std::string_view /*line*/) {}

  void warn_of_each(const std::vector<std::string>& messages) {
    for (const std::string& message : messages) warn(message);
  }
};

}  // namespace arena
