#pragma once

#include <cstdint>
#include <vector>

#include "output/report/plans.hpp"

namespace arena::page {

// The entrants that the page lists. The page knows each by its row alone, and the rows are best first.
struct Roster {
  static constexpr std::size_t unlisted = SIZE_MAX;

  std::vector<std::size_t> rows;      // by entrant
  std::vector<std::size_t> by_claim;  // the listed entrants; where room runs out, the last go first
  Json json = Json::array();
};

Roster make_roster(const Source& source, const MeanAnswers& means);

}  // namespace arena::page
