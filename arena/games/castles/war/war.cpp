#include "games/castles/war/war.hpp"

#include <algorithm>
#include <mutex>

#include "base/system/interrupt.hpp"
#include "base/system/parallel.hpp"
#include "games/castles/war/kernel.hpp"

namespace arena::castles {
namespace {

// Replaces one castle's numbers by their ranks, so that large armies fit narrow lanes.
void rank_levels(PackedPlans& packed, std::size_t castle) {
  const std::size_t stride = packed.values.size();
  std::vector<std::uint32_t> seen;
  for (std::size_t at = castle; at < packed.levels.size(); at += stride) seen.push_back(packed.levels[at]);
  std::sort(seen.begin(), seen.end());
  seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
  for (std::size_t at = castle; at < packed.levels.size(); at += stride) {
    packed.levels[at] = static_cast<std::uint32_t>(
        std::lower_bound(seen.begin(), seen.end(), packed.levels[at]) - seen.begin());
  }
  packed.level_counts[castle] = static_cast<std::uint32_t>(seen.size());
}

PackedPlans packed_plans(const std::vector<int>& values, std::span<const Plan* const> first,
                         std::span<const Plan* const> second) {
  const std::size_t castle_count = values.size();
  PackedPlans packed{values, std::vector<std::uint32_t>(castle_count, 1),
                     std::vector<std::uint32_t>((first.size() + second.size()) * castle_count)};
  std::uint32_t* level = packed.levels.data();
  for (const auto side : {first, second}) {
    for (const Plan* plan : side) {
      check_interrupt();
      for (std::size_t castle = 0; castle < castle_count; ++castle, ++level) {
        *level = static_cast<std::uint32_t>((*plan)[castle]);
        packed.level_counts[castle] = std::max(packed.level_counts[castle], *level + 1);
      }
    }
  }
  for (std::size_t castle = 0; castle < castle_count; ++castle) {
    check_interrupt();
    if (packed.level_counts[castle] > 256) rank_levels(packed, castle);
  }
  return packed;
}

// The plans before `rows_end` meet those from `columns_begin` on, in blocks that fit a core's cache.
std::vector<Decided> fight_blocks(const PackedPlans& packed, std::size_t rows_end, std::size_t columns_begin,
                                  int jobs) {
  constexpr std::size_t block_height = 16 * band_alignment;
  constexpr std::size_t block_width = band_alignment;
  const bool each_pair_once = columns_begin < rows_end;
  std::vector<Decided> totals(packed.levels.size() / packed.values.size());
  const std::size_t across = (totals.size() - columns_begin + block_width - 1) / block_width;
  const std::size_t blocks = across * ((rows_end + block_height - 1) / block_height);
  std::mutex mutex;
  const auto fight_block = [&](std::size_t block) {
    const std::size_t top = block / across * block_height;
    const std::size_t left = columns_begin + block % across * block_width;
    if (left < top) return;
    std::vector<Decided> row_counts(std::min(block_height, rows_end - top));
    std::vector<Decided> column_counts(std::min(block_width, totals.size() - left));
    const std::array bands{Band{top, row_counts}, Band{left, column_counts}};
    fight_bands(packed, bands[0], bands[1], each_pair_once);
    const std::lock_guard lock(mutex);
    for (const Band& band : bands) {
      for (std::size_t i = 0; i < band.counts.size(); ++i) {
        totals[band.begin + i].wins += band.counts[i].wins;
        totals[band.begin + i].losses += band.counts[i].losses;
      }
    }
  };
  if (jobs > 1 && blocks > 1) {
    parallel_for(blocks, jobs, fight_block);
  } else {
    for (std::size_t block = 0; block < blocks; ++block) fight_block(block);
  }
  return totals;
}

std::vector<Tally> tallies_of(std::span<const Decided> counts, std::int64_t games) {
  std::vector<Tally> tallies;
  tallies.reserve(counts.size());
  for (const auto [wins, losses] : counts) tallies.push_back({wins, losses, games - wins - losses});
  return tallies;
}

}  // namespace

std::vector<Tally> war(const std::vector<int>& values, std::span<const Plan* const> plans, int jobs) {
  return tallies_of(fight_blocks(packed_plans(values, plans, {}), plans.size(), 0, jobs),
                    std::ssize(plans) - 1);
}

std::array<std::vector<Tally>, 2> clash(const std::vector<int>& values, std::span<const Plan* const> first,
                                        std::span<const Plan* const> second, int jobs) {
  const std::vector<Decided> counts =
      fight_blocks(packed_plans(values, first, second), first.size(), first.size(), jobs);
  return {tallies_of(std::span(counts).first(first.size()), std::ssize(second)),
          tallies_of(std::span(counts).last(second.size()), std::ssize(first))};
}

}  // namespace arena::castles
