// Castles: spread your soldiers over the castles without seeing the other side's. More soldiers take a
// castle's points, and more points win. Print with std::cout as you like: `arena replay` shows it.
#include <arena/sdk.hpp>

using arena::castles::Allocation;
using arena::castles::Battle;

// Every game gets a new MyBot.
class MyBot : public arena::castles::Player {
 public:
  // One number for each of battle.values, none negative, adding up to exactly battle.soldiers.
  // battle.history holds the earlier battles of this game.
  Allocation allocation(const Battle& battle) override {
    Allocation soldiers(battle.values.size(), 0);
    soldiers.back() = battle.soldiers;  // all to the last castle. How many points does it take to win?
    return soldiers;
  }
};

ARENA_BOT(MyBot)
