// Fights only for the best castles, and for just enough of them to hold more than half of the points.
#include <algorithm>
#include <arena/sdk.hpp>

#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Majority : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    std::vector<int> unclaimed = battle.values;
    const double total = std::accumulate(unclaimed.begin(), unclaimed.end(), 0.0);
    std::vector<double> weights(unclaimed.size());
    for (double claimed = 0; claimed <= total / 2 && total > 0;) {
      // The smallest castle that would complete the majority, or else the largest.
      auto next = std::max_element(unclaimed.begin(), unclaimed.end());
      for (auto castle = unclaimed.begin(); castle != unclaimed.end(); ++castle) {
        if (claimed + *castle > total / 2 && *castle < *next) next = castle;
      }
      weights[next - unclaimed.begin()] = *next;
      claimed += *next;
      *next = 0;
    }
    return share_out(battle.soldiers, weights);
  }
};

ARENA_BOT(Majority, "Majority", "arena")
