#pragma once

#include <functional>

#include "tournament/store/results.hpp"

namespace arena {

// By how many points another seed would move a student's mark, on average.
struct Luck {
  static constexpr int more_games = 16;

  double as_played = 0;
  double with_more_games = 0;  // if `repeat` were that many times as large
};

// Estimates it by playing a sample of a finished round robin's pairings under another seed. `points` is
// what a rank earns. No bot is given more than `budget`.
Luck estimate_luck(const Database& database, const Tournament& tournament,
                   const std::vector<Standing>& standings,
                   const std::function<double(std::int64_t rank)>& points, const Sandbox& sandbox, int jobs,
                   Duration budget);

}  // namespace arena
