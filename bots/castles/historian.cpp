// Expects the average of all that the opponent has sent in this game, and outbids that.
#include <arena/sdk.hpp>

#include "outbid.hpp"
#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Historian : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    if (battle.history.empty()) return random_plan(battle);

    const Allocation& latest = battle.history.back().theirs;
    totals_.resize(latest.size());
    for (std::size_t castle = 0; castle < latest.size(); ++castle) totals_[castle] += latest[castle];
    return outbid(battle, share_out(battle.soldiers, totals_));
  }

 private:
  std::vector<double> totals_;  // kept up to date, as adding up a long history again would be slow
};

ARENA_BOT(Historian, "Historian", "arena")
