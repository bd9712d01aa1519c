// Whole soldiers from fractional shares, for the bots in this folder.
#pragma once

#include <arena/sdk.hpp>
#include <cmath>
#include <numeric>

// Spreads the soldiers in proportion to the weights. Rounding the running total, rather than each
// share, makes the numbers add up exactly.
inline arena::castles::Allocation share_out(int soldiers, std::vector<double> weights) {
  if (std::accumulate(weights.begin(), weights.end(), 0.0) <= 0) weights.assign(weights.size(), 1);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  arena::castles::Allocation allocation;
  double weight_so_far = 0;
  int sent = 0;
  for (const double weight : weights) {
    weight_so_far += weight;
    const int due = static_cast<int>(std::lround(soldiers * (weight_so_far / total)));
    allocation.push_back(due - sent);
    sent = due;
  }
  return allocation;
}

// A new plan each time, which favours the valuable castles.
inline arena::castles::Allocation random_plan(const arena::castles::Battle& battle) {
  std::vector<double> weights(battle.values.begin(), battle.values.end());
  for (double& weight : weights) weight *= arena::rng().between(50, 150);
  return share_out(battle.soldiers, weights);
}
