// Gives each castle soldiers in proportion to its value.
#include <arena/sdk.hpp>

#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Proportional : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    return share_out(battle.soldiers, {battle.values.begin(), battle.values.end()});
  }
};

ARENA_BOT(Proportional, "Proportional", "arena")
