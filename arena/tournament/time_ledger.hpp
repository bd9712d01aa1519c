#pragma once

#include <atomic>
#include <vector>

#include "tournament/tournament.hpp"

namespace arena {

// How much time each entrant's bot has been charged in a tournament. Many threads may share one.
class TimeLedger {
 public:
  // A bot that uses up the budget plays no further.
  explicit TimeLedger(const Tournament& tournament, Duration budget = Duration::max())
      : budget_(budget), used_(tournament.entrants.size()) {}

  void charge(std::size_t entrant, Duration time) { used_[entrant] += time.count(); }
  Duration used(std::size_t entrant) const { return Duration(used_[entrant]); }
  Duration left(std::size_t entrant) const { return budget_ - used(entrant); }
  bool is_spent(std::size_t entrant) const { return left(entrant) <= Duration{}; }
  bool has_budget() const { return budget_ != Duration::max(); }

 private:
  Duration budget_;
  std::vector<std::atomic<Duration::rep>> used_;
};

}  // namespace arena
