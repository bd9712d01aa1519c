#pragma once

#include <algorithm>
#include <arena/sdk.hpp>
#include <numeric>

#include "flaw.hpp"

namespace mutant::castles {

using namespace arena::castles;

enum Trigger {
  at_castles = 1,  // this many
  at_round,
  at_remainder,  // of the soldiers, divided by `second`
  above_castles,
  above_soldiers,
  above_round,
  rare_game,
  after_games,
  stale_castles,  // as many as in the process's first game
  few_openings,   // this many
  stops_learning  // in this round
};

inline Allocation opening(const Battle& battle) {
  arena::Random few(flaw.trigger == few_openings ? arena::rng().between(1, flaw.first) : arena::rng()());
  std::vector<double> weights;
  weights.reserve(battle.values.size());
  for (const int value : battle.values) weights.push_back(1.0 * value * few.between(1, 1000));
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  Allocation plan;
  for (const double weight : weights) plan.push_back(static_cast<int>(battle.soldiers * weight / total));
  plan.back() += battle.soldiers - std::accumulate(plan.begin(), plan.end(), 0);
  return plan;
}

inline Allocation counter(const Battle& battle, const Allocation& expected) {
  std::vector<std::pair<double, std::size_t>> prices;
  prices.reserve(expected.size());
  for (std::size_t castle = 0; castle < expected.size(); ++castle)
    prices.emplace_back((expected[castle] + 2.0) / battle.values[castle], castle);
  std::ranges::sort(prices);
  Allocation plan(expected.size());
  int left = battle.soldiers;
  for (const auto& [price, castle] : prices) left -= plan[castle] = std::min(left, expected[castle] + 2);
  return plan;
}

// Mixes, and then plays whichever of three tricks would have won the most battles.
class Bot : public Player {
 public:
  Allocation allocation(const Battle& battle) override {
    if (battle.history.empty()) begin_game(battle);
    Allocation plan = battle.history.empty() ? opening(battle) : answer(battle);
    if (flaw.trigger == stale_castles) plan.resize(globals.stale);
    if (has(Effect::illegal, fires(battle))) ++plan.back();
    return plan;
  }

 private:
  void begin_game(const Battle& battle) {
    if (++globals.games == 1) globals.stale = static_cast<int>(battle.values.size());
    is_bad_game_ = flaw.trigger == rare_game && arena::rng().between(1, flaw.first) == 1;
  }

  Allocation answer(const Battle& battle) {
    const Round& last = battle.history.back();
    if (flaw.trigger == stops_learning && std::ssize(battle.history) >= flaw.first) return last.mine;
    for (std::size_t i = 0; i < tricks_.size() && battle.history.size() > 1; ++i)
      wins_[i] += fight(battle.values, tricks_[i], last.theirs) == Outcome::win ? 1 : 0;
    const Allocation against_me = counter(battle, last.mine);
    tricks_ = {counter(battle, against_me), against_me, counter(battle, last.theirs)};
    return tricks_[std::ranges::max_element(wins_) - wins_.begin()];
  }

  bool fires(const Battle& battle) const {
    switch (flaw.trigger) {
      case at_castles: return std::ssize(battle.values) == flaw.first;
      case at_round: return std::ssize(battle.history) + 1 == flaw.first;
      case at_remainder: return battle.soldiers % flaw.second == flaw.first;
      case above_castles: return std::ssize(battle.values) > flaw.first;
      case above_soldiers: return battle.soldiers > flaw.first;
      case above_round: return std::ssize(battle.history) >= flaw.first;
      case after_games: return globals.games > flaw.first;
      default: return is_bad_game_;
    }
  }

  bool is_bad_game_ = false;
  std::array<Allocation, 3> tricks_;
  std::array<int, 3> wins_{};
};

}  // namespace mutant::castles
