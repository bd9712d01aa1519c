#pragma once

#include <arena/message.hpp>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text/quantities.hpp"
#include "referee/fault.hpp"

namespace arena {

// A game's two sides are 0 and 1.
using Side = std::size_t;
constexpr Side other(Side side) { return 1 - side; }

enum class Result { first_wins, second_wins, tie, both_lose };
constexpr Result win_for(Side side) { return side == 0 ? Result::first_wins : Result::second_wins; }

// One answer, legal or not. A very long illegal one is left out of the record.
struct Turn {
  Side side = 0;
  Message answer;
  Duration time{};  // that a bot took for it, if that is known
};

// All that happened in one game.
struct GameRecord {
  std::vector<Turn> turns;
  std::array<std::optional<Fault>, 2> faults;
  Result result = Result::tie;

  Duration time_of(Side side) const {
    Duration sum{};
    for (const Turn& turn : turns) sum += turn.side == side ? turn.time : Duration{};
    return sum;
  }
};

// Less than this is not worth storing or showing.
constexpr Duration notable_time = std::chrono::milliseconds(10);

// For a game in which at least one side faulted.
inline Result result_of_faults(const GameRecord& record) {
  return record.faults[0] && record.faults[1] ? Result::both_lose : win_for(record.faults[0] ? 1 : 0);
}

struct Tally {
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  std::int64_t ties = 0;

  std::int64_t games() const { return wins + losses + ties; }
  std::int64_t half_points() const { return 2 * wins + ties; }
  double score() const { return static_cast<double>(half_points()) / 2; }
  std::string record() const {
    return std::to_string(wins) + '-' + std::to_string(losses) + '-' + std::to_string(ties);
  }

  void count(Result result, Side side) {
    ++(result == Result::tie ? ties : result == win_for(side) ? wins : losses);
  }
  Tally& operator+=(const Tally& more) {
    wins += more.wins;
    losses += more.losses;
    ties += more.ties;
    return *this;
  }
  friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace arena
