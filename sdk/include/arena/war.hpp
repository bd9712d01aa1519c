// Fixed battle plans for castles, and wars between them.
#pragma once

#include <algorithm>
#include <arena/castles.hpp>
#include <cstddef>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace arena::castles {

struct BattlePlan {
  Allocation allocations;
  std::string name{};
  std::string author{};

  static BattlePlan all_to_castle_one() {
    return {{100, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "All to Castle One", "Samples"};
  }
  static BattlePlan all_to_castle_five() {
    return {{0, 0, 0, 0, 100, 0, 0, 0, 0, 0}, "All to Castle Five", "Samples"};
  }
  static BattlePlan all_to_castle_ten() {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 100}, "All to Castle Ten", "Samples"};
  }

  // By default, for 10 castles and 100 soldiers. fight() and war() do not ask.
  bool is_legal(const Battle& battle = {}) const { return castles::is_legal(battle, allocations); }

  // Without `values`, the castles are worth 1, 2, 3 and so on. Plans of unequal sizes cannot fight.
  Outcome fight(const BattlePlan& other, std::vector<int> values = {}) const {
    if (values.empty()) {
      values.resize(allocations.size());
      std::iota(values.begin(), values.end(), 1);
    }
    if (allocations.size() != other.allocations.size())
      detail::refuse_sizes(values.size(), allocations.size(), other.allocations.size());
    return castles::fight(values, allocations, other.allocations);
  }
};

// A plan with its running record.
struct Army : BattlePlan {
  int wins = 0;
  int losses = 0;
  int ties = 0;

  Army() = default;
  Army(BattlePlan plan) : BattlePlan(std::move(plan)) {}

  std::string record() const {
    return std::to_string(wins) + "-" + std::to_string(losses) + "-" + std::to_string(ties);
  }
  double score() const { return wins + ties / 2.0; }

  // Updates the records of both sides.
  Outcome fight(Army& other, const std::vector<int>& values = {}) {
    const Outcome outcome = BattlePlan::fight(other, values);
    switch (outcome) {
      case Outcome::win: ++wins, ++other.losses; break;
      case Outcome::lose: ++losses, ++other.wins; break;
      case Outcome::tie: ++ties, ++other.ties; break;
    }
    return outcome;
  }
};

// Every plan meets every other once. The best come first; equal scores keep their order. The plans may be
// Armies, whose records start afresh.
// The result's type is a template parameter only so that a bot that never calls war() builds faster.
template <class Plan = BattlePlan, class Armies = std::vector<Army>>
Armies war(const std::vector<Plan>& plans, const std::vector<int>& values = {}) {
  Armies armies;
  armies.reserve(plans.size());
  for (const BattlePlan& plan : plans) armies.emplace_back(plan);
  for (std::size_t i = 0; i < armies.size(); ++i) {
    for (std::size_t j = i + 1; j < armies.size(); ++j) armies[i].fight(armies[j], values);
  }
  std::stable_sort(armies.begin(), armies.end(),
                   [](const Army& a, const Army& b) { return a.score() > b.score(); });
  return armies;
}

inline std::vector<BattlePlan> sample_plans() {
  return {BattlePlan::all_to_castle_one(), BattlePlan::all_to_castle_five(), BattlePlan::all_to_castle_ten()};
}

}  // namespace arena::castles
