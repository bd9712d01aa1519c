#pragma once

#include <algorithm>
#include <arena/castles.hpp>
#include <arena/random.hpp>
#include <numeric>
#include <vector>

#include "referee/plans.hpp"
#include "referee/record.hpp"

namespace arena::test {

// Castles worth 1, 2, 3 and so on.
inline castles::Battle battle_of(std::size_t castle_count, int soldiers = 100) {
  castles::Battle rules{std::vector<int>(castle_count), soldiers};
  std::iota(rules.values.begin(), rules.values.end(), 1);
  return rules;
}

// Legal plans, of which some are the same.
inline std::vector<Plan> random_plans(const castles::Battle& rules, std::size_t count, Random& random) {
  std::vector<Plan> plans;
  while (plans.size() < count) {
    Plan cuts(rules.values.size(), rules.soldiers);
    for (std::size_t i = 1; i < cuts.size(); ++i) cuts[i] = random.between(0, rules.soldiers);
    std::sort(cuts.begin(), cuts.end());
    std::adjacent_difference(cuts.begin(), cuts.end(), cuts.begin());
    plans.push_back(plans.size() % 7 == 6 ? plans.front() : cuts);
  }
  return plans;
}

inline std::vector<const Plan*> field_of(const std::vector<Plan>& plans) {
  std::vector<const Plan*> field;
  field.reserve(plans.size());
  for (const Plan& plan : plans) field.push_back(&plan);
  return field;
}

// By the SDK's rule, one battle at a time.
inline Tally plain_tally(const std::vector<int>& values, const Plan& plan, const std::vector<Plan>& rivals) {
  Tally tally;
  for (const Plan& rival : rivals) {
    if (&rival == &plan) continue;
    const castles::Outcome outcome = castles::fight(values, plan, rival);
    ++(outcome == castles::Outcome::win    ? tally.wins
       : outcome == castles::Outcome::lose ? tally.losses
                                           : tally.ties);
  }
  return tally;
}

}  // namespace arena::test
