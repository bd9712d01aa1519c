// Lines its soldiers up, and cuts the line at random places.
#include <algorithm>
#include <arena/sdk.hpp>

using arena::castles::Allocation;
using arena::castles::Battle;

class RandomCuts : public arena::castles::Player {
 public:
  Allocation allocation(const Battle& battle) override {
    std::vector<int> cuts{0, battle.soldiers};
    while (cuts.size() <= battle.values.size()) cuts.push_back(arena::rng().between(0, battle.soldiers));
    std::sort(cuts.begin(), cuts.end());

    Allocation soldiers;
    for (std::size_t i = 1; i < cuts.size(); ++i) soldiers.push_back(cuts[i] - cuts[i - 1]);
    return soldiers;
  }
};

ARENA_BOT(RandomCuts, "Random", "arena")
