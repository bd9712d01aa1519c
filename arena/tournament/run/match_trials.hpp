#pragma once

#include <array>
#include <utility>

#include "tournament/tournament.hpp"

namespace arena {

// Adds the games of a match of two entrants up into trials, in which each has had the same chances. Games
// come by their index, and for each index by their pairing.
class MatchTrials {
 public:
  explicit MatchTrials(const Tournament& match)
      : games_per_trial_(match.is_duel_by_wins()
                             ? match.games_per_trial()
                             : match.sides() * std::max<std::size_t>(1, match.tables.size())) {}

  // Gives each entrant's mean, if this game ends a trial.
  std::optional<std::array<double, 2>> add(const Pairing& pairing, const GameRecord& record) {
    for (Side side = 0; const std::size_t id : pairing.entrants) sums_.at(id) += record.merit(side++);
    if (++games_ % games_per_trial_ != 0) return std::nullopt;
    const double seats_each = static_cast<double>(games_per_trial_ * record.sides()) / 2;
    const auto [first, second] = std::exchange(sums_, {});
    return std::array{first / seats_each, second / seats_each};
  }

 private:
  std::size_t games_per_trial_;
  std::size_t games_ = 0;
  std::array<double, 2> sums_{};
};

}  // namespace arena
