// Expects the opponent to repeat its last allocation, and outbids it where points come cheapest.
#include <algorithm>
#include <arena/sdk.hpp>

#include "share.hpp"

using arena::castles::Allocation;
using arena::castles::Battle;

class Adaptive : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    if (battle.history.empty())
      return share_out(battle.soldiers, {battle.values.begin(), battle.values.end()});

    const Allocation& expected = battle.history.back().theirs;
    const auto points_per_soldier = [&](std::size_t castle) {
      return battle.values[castle] / (expected[castle] + 1.0);
    };
    std::vector<std::size_t> bargains(expected.size());
    std::iota(bargains.begin(), bargains.end(), 0);
    std::stable_sort(bargains.begin(), bargains.end(), [&](std::size_t a, std::size_t b) {
      return points_per_soldier(a) > points_per_soldier(b);
    });

    Allocation soldiers(expected.size());
    int left = battle.soldiers;
    for (const std::size_t castle : bargains) {
      if (expected[castle] >= left) continue;
      soldiers[castle] = expected[castle] + 1;
      left -= soldiers[castle];
    }
    soldiers[bargains.front()] += left;
    return soldiers;
  }
};

ARENA_BOT(Adaptive, "Adaptive", "arena")
