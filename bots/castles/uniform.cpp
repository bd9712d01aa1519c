// Spreads its soldiers evenly.
#include <arena/sdk.hpp>

using arena::castles::Allocation;
using arena::castles::Battle;

class Uniform : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    const int castles = static_cast<int>(battle.values.size());
    Allocation soldiers(battle.values.size(), battle.soldiers / castles);
    for (int extra = 0; extra < battle.soldiers % castles; ++extra) ++soldiers[castles - 1 - extra];
    return soldiers;
  }
};

ARENA_BOT(Uniform, "Uniform", "arena")
