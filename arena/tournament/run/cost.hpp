#pragma once

#include <chrono>

#include "tournament/formats/format.hpp"

namespace arena {

// Of what is still to be played, if every bot uses all its time.
struct RunCost {
  std::int64_t games = 0;
  Duration processor_time{};

  std::string in_words(const Tournament& tournament, int jobs) const;
};

// A shard has only its part of the next round to play. Plans that are played in bulk count for nothing.
RunCost estimate_cost(const Tournament& tournament, const std::vector<PairingScore>& so_far);

}  // namespace arena
