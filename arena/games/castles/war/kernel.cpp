// A tile of plans lies across four vectors, one plan to a lane, and other plans meet it one at a time.
// Highway includes this file again for each instruction set.
#include "games/castles/war/kernel.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/system/interrupt.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/castles/war/kernel.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace arena::castles::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
class Tile {
 public:
  // With a table, each castle's margin is worked out once for every level, and a battle only adds them up.
  Tile(const PackedPlans& packed, std::size_t table_rows)
      : packed_(packed),
        castle_count_(packed.values.size()),
        storage_(hwy::AllocateAligned<Lane>((2 * castle_count_ + 2 + table_rows) * width())) {
    if (!storage_) throw std::bad_alloc();
    Lane* next = storage_.get() + (2 * castle_count_ + 2) * width();
    for (std::size_t castle = 0; table_rows > 0 && castle < castle_count_; ++castle) {
      tables_.push_back(next);
      next += packed.level_counts[castle] * width();
    }
  }

  static std::size_t width() { return 4 * hn::Lanes(Tag()); }

  // Spare lanes fight for nothing, so all their battles are ties.
  void load(Band plans) {
    plans_ = plans;
    for (std::size_t castle = 0; castle < castle_count_; ++castle) {
      Lane* const levels = levels_at(castle);
      std::fill_n(levels, 2 * width(), Lane{0});
      std::fill_n(levels + width(), plans.counts.size(), static_cast<Lane>(packed_.values[castle]));
      for (std::size_t i = 0; i < plans.counts.size(); ++i) {
        levels[i] = in_lane(packed_.levels[(plans.begin + i) * castle_count_ + castle]);
      }
      if (!tables_.empty()) fill_table(castle);
    }
  }

  // Counts each battle for the row and for the tile's plan.
  void fight(Band rows) {
    constexpr std::size_t most_in_a_lane = 127;
    for (std::size_t done = 0; done < rows.counts.size(); done += most_in_a_lane) {
      check_interrupt();
      const Band some{rows.begin + done,
                      rows.counts.subspan(done, std::min(most_in_a_lane, rows.counts.size() - done))};
      tables_.empty() ? fight_some<false>(some) : fight_some<true>(some);
    }
  }

 private:
  using Tag = HWY_CAPPED(Lane, band_alignment / 4);  // Highway 0.16 has no CappedTag for the scalar target
  using Vector = hn::Vec<Tag>;

  static Lane in_lane(std::uint32_t level) {
    return static_cast<Lane>(std::numeric_limits<Lane>::min() + std::int64_t{level});
  }

  // A row of the tile's levels, followed by a row of the castle's value.
  Lane* levels_at(std::size_t castle) const { return storage_.get() + 2 * castle * width(); }

  // What `level` gains at one castle against the plans in one vector.
  static HWY_INLINE Vector gain(Vector level, const Lane* levels) {
    const Vector theirs = hn::Load(Tag(), levels);
    const Vector value = hn::Load(Tag(), levels + width());
    return hn::Sub(hn::IfThenElseZero(hn::Gt(level, theirs), value),
                   hn::IfThenElseZero(hn::Lt(level, theirs), value));
  }

  void fill_table(std::size_t castle) {
    const Lane* const levels = levels_at(castle);
    Lane* row = tables_[castle];
    for (std::uint32_t level = 0, end = packed_.level_counts[castle]; level < end; ++level, row += width()) {
      for (std::size_t at = 0; at < width(); at += width() / 4) {
        hn::Store(gain(hn::Set(Tag(), in_lane(level)), levels + at), Tag(), row + at);
      }
    }
  }

  static HWY_INLINE void count(Vector margin, Decided& row, Vector& tile_wins, Vector& tile_losses) {
    const auto won = hn::Gt(margin, hn::Zero(Tag()));
    const auto lost = hn::Lt(margin, hn::Zero(Tag()));
    row.wins += static_cast<std::uint32_t>(hn::CountTrue(Tag(), won));
    row.losses += static_cast<std::uint32_t>(hn::CountTrue(Tag(), lost));
    tile_wins = hn::Sub(tile_wins, hn::VecFromMask(Tag(), lost));
    tile_losses = hn::Sub(tile_losses, hn::VecFromMask(Tag(), won));
  }

  // The vectors have names, not indices, because some processors' vectors cannot be put in an array.
  template <bool by_table>
  HWY_NOINLINE void fight_some(Band rows) {
    const Tag tag;
    const std::size_t lanes = hn::Lanes(tag);
    const std::size_t castle_count = castle_count_;
    Lane* const* const tables = tables_.data();
    const std::uint32_t* levels = &packed_.levels[rows.begin * castle_count];
    // NOLINTBEGIN(readability-isolate-declaration)
    Vector wins0 = hn::Zero(tag), wins1 = wins0, wins2 = wins0, wins3 = wins0;
    Vector losses0 = wins0, losses1 = wins0, losses2 = wins0, losses3 = wins0;
    for (Decided& row : rows.counts) {
      Vector margin0 = hn::Zero(tag), margin1 = margin0, margin2 = margin0, margin3 = margin0;
      // NOLINTEND(readability-isolate-declaration)
      for (std::size_t castle = 0; castle < castle_count; ++castle) {
        const Lane* const from = by_table ? tables[castle] + levels[castle] * width() : levels_at(castle);
        const Vector level = hn::Set(tag, in_lane(levels[castle]));
        margin0 = hn::Add(margin0, by_table ? hn::Load(tag, from) : gain(level, from));
        margin1 = hn::Add(margin1, by_table ? hn::Load(tag, from + lanes) : gain(level, from + lanes));
        margin2 =
            hn::Add(margin2, by_table ? hn::Load(tag, from + 2 * lanes) : gain(level, from + 2 * lanes));
        margin3 =
            hn::Add(margin3, by_table ? hn::Load(tag, from + 3 * lanes) : gain(level, from + 3 * lanes));
      }
      levels += castle_count;
      Decided sum = row;
      count(margin0, sum, wins0, losses0);
      count(margin1, sum, wins1, losses1);
      count(margin2, sum, wins2, losses2);
      count(margin3, sum, wins3, losses3);
      row = sum;
    }
    credit(0, wins0, losses0);
    credit(lanes, wins1, losses1);
    credit(2 * lanes, wins2, losses2);
    credit(3 * lanes, wins3, losses3);
  }

  HWY_INLINE void credit(std::size_t first, Vector wins, Vector losses) {
    Lane* const spill = levels_at(castle_count_);
    hn::Store(wins, Tag(), spill + first);
    hn::Store(losses, Tag(), spill + width() + first);
    const std::span<Decided> counts = plans_.counts;
    for (std::size_t i = first; i < std::min(first + width() / 4, counts.size()); ++i) {
      counts[i].wins += static_cast<std::uint32_t>(spill[i]);
      counts[i].losses += static_cast<std::uint32_t>(spill[width() + i]);
    }
  }

  const PackedPlans& packed_;
  std::size_t castle_count_;
  hwy::AlignedFreeUniquePtr<Lane[]> storage_;  // NOLINT(modernize-avoid-c-arrays): Highway's own type
  std::vector<Lane*> tables_;
  Band plans_;
};

template <class Lane>
void fight_in_lanes(const PackedPlans& packed, Band rows, Band columns, bool each_pair_once) {
  // A table pays if it stays in the cache and its rows are used more than once.
  const std::size_t width = Tile<Lane>::width();
  const std::size_t table_rows =
      std::accumulate(packed.level_counts.begin(), packed.level_counts.end(), std::size_t{0});
  const bool pays = table_rows * width * sizeof(Lane) <= (2U << 20) &&
                    2 * table_rows <= rows.counts.size() * packed.values.size();
  Tile<Lane> tile(packed, pays ? table_rows : 0);
  const std::size_t rows_end = rows.begin + rows.counts.size();
  for (std::size_t done = 0; done < columns.counts.size(); done += width) {
    const Band plans{columns.begin + done,
                     columns.counts.subspan(done, std::min(width, columns.counts.size() - done))};
    tile.load(plans);
    const bool among_rows = each_pair_once && plans.begin < rows_end;
    tile.fight({rows.begin, among_rows ? rows.counts.first(plans.begin - rows.begin) : rows.counts});
    if (among_rows) {
      // Within the tile each pair meets twice, so only one side counts. Against itself a plan ties.
      std::vector<Decided> uncounted(plans.counts.size());
      tile.fight({plans.begin, uncounted});
    }
  }
}

// The narrowest lanes that hold every margin and every level.
void fight_in_narrowest(const PackedPlans& packed, Band rows, Band columns, bool each_pair_once) {
  const std::int64_t points = std::accumulate(packed.values.begin(), packed.values.end(), std::int64_t{0});
  const std::int64_t most = std::max<std::int64_t>(points, (std::ranges::max(packed.level_counts) - 1) / 2);
  if (most <= INT8_MAX) return fight_in_lanes<std::int8_t>(packed, rows, columns, each_pair_once);
  if (most <= INT16_MAX) return fight_in_lanes<std::int16_t>(packed, rows, columns, each_pair_once);
  if (most <= INT32_MAX) return fight_in_lanes<std::int32_t>(packed, rows, columns, each_pair_once);
  fight_in_lanes<std::int64_t>(packed, rows, columns, each_pair_once);
}

}  // namespace arena::castles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena::castles {

HWY_EXPORT(fight_in_narrowest);

void fight_bands(const PackedPlans& packed, Band rows, Band columns, bool each_pair_once) {
  HWY_DYNAMIC_DISPATCH(fight_in_narrowest)(packed, rows, columns, each_pair_once);
}

}  // namespace arena::castles
#endif
