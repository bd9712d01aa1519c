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

// A place at the table, from 0.
using Side = std::size_t;
constexpr std::size_t most_sides = 8;
constexpr Side other(Side side) { return 1 - side; }  // in a game for two

// What a game gives: a score for each side. Where a game has only wins, they are 1, 0.5 and 0.
using Scores = std::vector<double>;
constexpr double largest_score = 1e12;

// By wins, the highest score at the table wins.
enum class RankBy { wins, points };
inline const std::vector<std::string> rank_by_names{"wins", "points"};

// How two sides fared against each other.
enum class Result { first_wins, second_wins, tie, both_lose };
constexpr Result win_for(Side side) { return side == 0 ? Result::first_wins : Result::second_wins; }

inline Scores scores_of(Result result) {
  if (result == Result::tie) return {0.5, 0.5};
  return {result == Result::first_wins ? 1.0 : 0.0, result == Result::second_wins ? 1.0 : 0.0};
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
  const char* outcome() const { return wins > 0 ? "win" : ties > 0 ? "tie" : "loss"; }  // of one game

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

// One answer, legal or not. An illegal one is left out if it is very long, or if the game went on.
struct Turn {
  Side side = 0;
  Message answer;
  Duration time{};           // that a bot took for it, if that is known
  bool is_stand_in = false;  // a random move, for a side that had faulted
};

using Faults = std::vector<std::optional<Fault>>;  // by side

// All that happened in one game.
struct GameRecord {
  std::vector<Turn> turns;
  Faults faults = Faults(2);
  Scores scores{};
  RankBy rank_by = RankBy::wins;

  std::size_t sides() const { return faults.size(); }
  bool has_fault() const;
  std::optional<Side> faulty_rival_of(Side side) const;

  // Otherwise a fault would end the game for those who did nothing wrong, or decide their points.
  bool goes_on_after_faults() const { return rank_by == RankBy::points || sides() > 2; }

  // A side that faulted comes last.
  Result result(Side one = 0, Side another = 1) const;
  Tally tally(Side side) const;  // of this one game
  double merit(Side side) const { return rank_by == RankBy::points ? scores[side] : tally(side).score(); }

  Duration time_of(Side side) const {
    Duration sum{};
    for (const Turn& turn : turns) sum += turn.side == side ? turn.time : Duration{};
    return sum;
  }
};

// Less than this is not worth storing or showing.
constexpr Duration notable_time = std::chrono::milliseconds(10);

}  // namespace arena
