// Has three plans, each made to beat the one before. It keeps a plan that won, and otherwise takes the next.
#include <arena/sdk.hpp>

#include "outbid.hpp"
#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Switcher : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    if (battle.history.empty()) {
      plans_ = {random_plan(battle)};
      while (plans_.size() < 3) plans_.push_back(outbid(battle, plans_.back()));
    } else {
      const arena::castles::Round& last = battle.history.back();
      const bool won = arena::castles::margin(battle.values, last.mine, last.theirs) > 0;
      if (!won) current_ = (current_ + 1) % plans_.size();
    }
    return plans_[current_];
  }

 private:
  std::vector<Allocation> plans_;
  std::size_t current_ = 0;
};

ARENA_BOT(Switcher, "Switcher", "arena")
