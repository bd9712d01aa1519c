#pragma once

#include <arena/castles.hpp>

#include <array>
#include <span>
#include <vector>

#include "referee/plans.hpp"
#include "referee/record.hpp"

// Battles between fixed plans, in bulk. Each plan has one number for each value, and none is negative.
namespace arena::castles {

// Every plan meets every other once. The tallies are in the order of the plans.
std::vector<Tally> war(const std::vector<int>& values, std::span<const Plan* const> plans, int jobs);

// Each of `first` meets each of `second` once. Gives the tallies of both.
std::array<std::vector<Tally>, 2> clash(const std::vector<int>& values, std::span<const Plan* const> first,
                                        std::span<const Plan* const> second, int jobs);

struct SearchResult {
  Plan plan;
  Tally tally;  // against the whole field
};

constexpr std::int64_t thorough_search = 25'000'000'000;

// A strong plan against a field of legal plans, though not provably the best. The search does a fixed
// amount of `work`, so the result depends on the seed, but not on `jobs` or the machine.
SearchResult search_plan(const castles::Battle& rules, std::span<const Plan* const> field, std::uint64_t seed,
                         int jobs, std::int64_t work = thorough_search);

}  // namespace arena::castles
