// The answer to a known allocation, for the bots in this folder.
#pragma once

#include <algorithm>
#include <arena/sdk.hpp>
#include <numeric>

// Sends one soldier more than expected wherever points come cheapest, for as long as the soldiers last.
inline arena::castles::Allocation outbid(const arena::castles::Battle& battle,
                                         const arena::castles::Allocation& expected) {
  const auto points_per_soldier = [&](std::size_t castle) {
    return battle.values[castle] / (expected[castle] + 1.0);
  };
  std::vector<std::size_t> bargains(expected.size());
  std::iota(bargains.begin(), bargains.end(), 0);
  std::stable_sort(bargains.begin(), bargains.end(), [&](std::size_t a, std::size_t b) {
    return points_per_soldier(a) > points_per_soldier(b);
  });

  arena::castles::Allocation soldiers(expected.size());
  int left = battle.soldiers;
  for (const std::size_t castle : bargains) {
    if (expected[castle] >= left) continue;
    soldiers[castle] = expected[castle] + 1;
    left -= soldiers[castle];
  }
  soldiers[bargains.front()] += left;
  return soldiers;
}
