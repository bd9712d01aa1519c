#pragma once

#include "tournament/tournament.hpp"

namespace arena {

// Where a class's results go, for their owner alone. While one lives, no other arena can write there.
class GradingFolder {
 public:
  // Refuses a folder in which grading would overwrite something. Nothing is made on disk before make().
  GradingFolder(fs::path path, const std::optional<Shard>& shard);
  void make();

 private:
  fs::path path_;
  Descriptor lock_;
};

}  // namespace arena
