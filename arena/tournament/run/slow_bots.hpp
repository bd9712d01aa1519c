#pragma once

#include <chrono>
#include <set>

#include "tournament/time_ledger.hpp"

namespace arena {

// Names, once each and while the run still goes on, the bots that most of its time goes to.
class SlowBotWatch {
 public:
  SlowBotWatch(const Tournament& tournament, const TimeLedger& ledger);

  void look();

 private:
  const Tournament& tournament_;
  const TimeLedger& ledger_;
  std::vector<std::size_t> bots_;
  std::set<std::size_t> named_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace arena
