// How many positions can follow from one. Each answer depends on that position alone.
#pragma once

#include <unordered_set>

#include "plugins/library.hpp"

namespace arena::plugin {

// Counts them one by one. That decides whether a check can lead a bot to each.
class Listing {
 public:
  static constexpr std::int64_t most_positions = 500'000;

  // It also gives up at 8 moves or 128 bytes for each of `limit` positions.
  explicit Listing(const GameLibrary& game, std::int64_t limit = most_positions)
      : game_(game), limit_(limit) {}

  bool has_room_for(const Position& position);

 private:
  bool add_all_from(const Position& root);

  const GameLibrary& game_;
  std::int64_t limit_;
  std::unordered_set<std::string> keys_;
  std::int64_t moves_ = 0, bytes_ = 0;
};

// Whether random play shows that there are more than Listing::most_positions, which is much quicker to see.
bool is_vast(const GameLibrary& game, const Position& position);

// Whether a move takes many times as long as is usual. This alone depends on the machine, so no mark may.
bool has_slow_rules(const GameLibrary& game, const Position& position);

// Whether a vast game is also so long and wide that no search would end.
bool is_hopeless(const GameLibrary& game, const Position& position);

}  // namespace arena::plugin
