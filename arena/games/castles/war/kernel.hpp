#pragma once

#include <cstdint>
#include <span>
#include <vector>

// The inner loop of a war, on the best vector instructions that the processor has.
namespace arena::castles {

// Plans with each number replaced by a level: a small number that compares as the soldiers did.
struct PackedPlans {
  std::vector<int> values;
  std::vector<std::uint32_t> level_counts;  // for each castle
  std::vector<std::uint32_t> levels;        // plan by plan, then castle by castle
};

struct Decided {
  std::uint32_t wins = 0;
  std::uint32_t losses = 0;
};

// Neighbouring packed plans, and where their battles are counted.
struct Band {
  std::size_t begin = 0;
  std::span<Decided> counts;
};

// Bands that share plans must begin at multiples of this.
constexpr std::size_t band_alignment = 1024;

// Fights each row against each column, and counts the battle for both. With `each_pair_once`, a row fights
// only the columns that come after it.
void fight_bands(const PackedPlans& packed, Band rows, Band columns, bool each_pair_once);

}  // namespace arena::castles
