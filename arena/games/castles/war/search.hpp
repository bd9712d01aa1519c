#pragma once

#include <arena/castles.hpp>
#include <span>

#include "referee/plans.hpp"
#include "referee/record.hpp"

namespace arena::castles {

struct SearchResult {
  Plan plan;
  Tally tally;  // against the whole field
};

// A strong plan against a field of legal plans, though not provably the best. The search does a fixed
// amount of work, so the result depends on the seed, but not on `jobs` or the machine.
SearchResult search_plan(const castles::Battle& rules, std::span<const Plan* const> field, std::uint64_t seed,
                         int jobs);

}  // namespace arena::castles
