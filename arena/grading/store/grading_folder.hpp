#pragma once

#include "base/system/files.hpp"

namespace arena {

// Where a class's results go, for their owner alone. While one lives, no other arena can write there.
class GradingFolder {
 public:
  // Refuses a folder in which grading would overwrite something. Nothing is made on disk before make().
  explicit GradingFolder(fs::path path);
  void make();

 private:
  fs::path path_;
  Descriptor lock_;
};

}  // namespace arena
