// Fights for a random choice of castles, and makes a new choice once that has failed to win four battles.
#include <algorithm>
#include <arena/sdk.hpp>
#include <numeric>

#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Switcher : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    if (!battle.history.empty()) {
      const arena::castles::Round& last = battle.history.back();
      if (arena::castles::margin(battle.values, last.mine, last.theirs) <= 0) --patience_;
    }
    if (patience_ == 0) {
      plan_ = for_some_castles(battle);
      patience_ = 4;
    }
    return plan_;
  }

 private:
  // Random castles, until they hold over half of the points. The others get a few scouts.
  static Allocation for_some_castles(const Battle& battle) {
    std::vector<double> weights(battle.values.begin(), battle.values.end());
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[arena::rng()() % i]);
    double wanted = 0.5 * std::accumulate(weights.begin(), weights.end(), 0.0);
    for (const std::size_t castle : order) {
      if (wanted < 0) weights[castle] *= 0.1;
      wanted -= battle.values[castle];
    }
    return share_out(battle.soldiers, weights);
  }

  Allocation plan_;
  int patience_ = 0;
};

ARENA_BOT(Switcher, "Switcher", "arena")
