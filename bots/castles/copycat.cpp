// Sends what the opponent sent in the last battle.
#include <arena/sdk.hpp>

#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Copycat : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    return battle.history.empty() ? random_plan(battle) : battle.history.back().theirs;
  }
};

ARENA_BOT(Copycat, "Copycat", "arena")
