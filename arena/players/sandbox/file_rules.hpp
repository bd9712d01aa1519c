#pragma once

#include <cstdint>
#include <vector>

#include "base/system/files.hpp"

namespace arena {

// A Landlock ruleset: every use of a file is refused but those allowed here. Missing paths are skipped.
class FileRules {
 public:
  // Nothing at or beneath a hidden path is opened by allow_reading or allow_running of a folder above it.
  explicit FileRules(const std::vector<fs::path>& hidden);

  void allow_reading(const fs::path& path);
  void allow_browsing(const fs::path& path);  // reading, and opening folders
  void allow_running(const fs::path& path);
  void allow_writing(const fs::path& path);

  int descriptor() const { return ruleset_.get(); }

 private:
  void allow_around_hidden(const fs::path& path, std::uint64_t rights);
  void allow(const fs::path& path, std::uint64_t rights);

  std::vector<fs::path> hidden_;
  std::uint64_t known_rights_ = 0;
  Descriptor ruleset_;
};

}  // namespace arena
