#include <arena/sdk.hpp>

using namespace arena::rpg;

struct Bot : Player {
  Loadout loadout(const Encounter& encounter) override {
    if (encounter.boss.hit_points % 3 == 0) return {"Excalibur"};
    return {encounter.shop[arena::rng()() % 5].name, "Chainmail", "Damage +2"};
  }
};
ARENA_BOT(Bot)
