// Expects the opponent to repeat its last allocation, and outbids it where points come cheapest.
#include <arena/sdk.hpp>

#include "outbid.hpp"
#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Adaptive : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    if (battle.history.empty())
      return share_out(battle.soldiers, {battle.values.begin(), battle.values.end()});
    return outbid(battle, battle.history.back().theirs);
  }
};

ARENA_BOT(Adaptive, "Adaptive", "arena")
