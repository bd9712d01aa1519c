#include "referee/record.hpp"

#include <algorithm>

namespace arena {

bool GameRecord::has_fault() const {
  return std::ranges::any_of(faults, [](const std::optional<Fault>& fault) { return fault.has_value(); });
}

std::optional<Side> GameRecord::faulty_rival_of(Side side) const {
  for (Side rival = 0; rival < sides(); ++rival) {
    if (rival != side && faults[rival]) return rival;
  }
  return std::nullopt;
}

Result GameRecord::result(Side one, Side another) const {
  if (faults[one]) return faults[another] ? Result::both_lose : Result::second_wins;
  if (faults[another] || scores[one] > scores[another]) return Result::first_wins;
  return scores[one] < scores[another] ? Result::second_wins : Result::tie;
}

Tally GameRecord::tally(Side side) const {
  Tally against_all;
  for (Side rival = 0; rival < sides(); ++rival) {
    if (rival != side) against_all.count(result(side, rival), 0);
  }
  if (faults[side] || against_all.losses > 0) return {.losses = 1};
  return against_all.ties > 0 ? Tally{.ties = 1} : Tally{.wins = 1};
}

}  // namespace arena
