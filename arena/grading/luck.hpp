// Ranks in a class, and how much of the credit for them is luck.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace arena {

// What the bots with one code are ranked by.
struct Merit {
  std::int64_t bots = 1;
  std::vector<double> points;  // of them all, in each set; empty if they finish no game
};

// How many bots rank above and below one.
struct Neighbours {
  std::int64_t above = 0, below = 0;
};
std::vector<Neighbours> neighbours_of(const std::vector<Merit>& merits);

// For each merit, how far other seeds would move its credit, on average. Credit is from 0 to 1. It needs two
// sets. docs/reference/checks.md has the method and what it was measured to give. `step` is about how much
// one game changes a bot's points.
std::vector<double> luck_of_ranks(const std::vector<Merit>& merits,
                                  const std::function<double(Neighbours)>& credit, double step = 1);

// Whether a class whose bots have each played so many games needs no more.
bool are_ranks_steady(const std::vector<double>& luck, std::int64_t games);

// Where a class stops playing on, if each bot has so many games in a set.
std::int64_t most_sets_for_ranks(std::int64_t games);

}  // namespace arena
