// A format says who plays whom, and what is played next. The Schedule deals its pairings to the shards.
#pragma once

#include <functional>

#include "tournament/tournament.hpp"

namespace arena {

// Of a finished pairing.
struct PairingScore {
  std::int64_t id = 0;
  std::array<std::int64_t, 2> half_points{};  // by side
};

// Gives one pairing a call, then nothing: there may be too many for a list. A copy goes on by itself.
using Pairings = std::function<std::optional<Pairing>()>;

// Two entrants' meeting in a round, or one's bye. In a knockout, the better seed is `first`.
struct Bout {
  std::size_t first = 0;
  std::optional<std::size_t> second;
  std::int64_t pairing = 0;
  std::optional<std::array<std::int64_t, 2>> half_points{};  // once it is played, with any play-offs
  std::size_t play_offs = 0;  // further pairings, with the next ids, because the score was level

  bool is_over() const { return !second || half_points; }
  bool is_level() const { return half_points && (*half_points)[0] == (*half_points)[1]; }
};
using Round = std::vector<Bout>;

// What the rounds have made of an entrant. The higher merit ranks first, and then the higher tie-break.
struct Placing {
  std::int64_t merit = 0;
  std::int64_t tie_break = 0;
  std::int64_t byes = 0;
};

// A tournament in rounds, as far as the first round that is not over.
struct Course {
  std::vector<Round> rounds;
  std::vector<Placing> placings;  // by entrant; none in a ladder, which goes by ratings

  bool is_over() const { return finished_rounds() == std::ssize(rounds); }
  std::int64_t finished_rounds() const {
    return std::ranges::count_if(
        rounds, [](const Round& round) { return std::ranges::all_of(round, &Bout::is_over); });
  }
};

// `so_far` is always in the order of its ids. The entrants of a pairing may come in either order.
class TournamentFormat {
 public:
  virtual ~TournamentFormat() = default;

  virtual std::string name() const = 0;  // in a stored run

  // All the pairings that follow from the scores so far, the finished among them, always in one order.
  // They must not refer to `so_far`.
  virtual Pairings pairings(const Tournament& tournament, const std::vector<PairingScore>& so_far) const = 0;

  // Ids are the format's own, so a rematch can have another. Nothing if there can be no such pairing.
  virtual std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) const = 0;

  // Whether the two meet whatever the results, which may depend only on which are challengers.
  // Two fixed plans that do are played in bulk, and pairings() leaves them out.
  virtual bool meet(const Entrant& one, const Entrant& another) const = 0;

  // Empty without rounds. A stored run's rounds are worked out again from its scores, so what a released
  // format gives here for a stored run must never change.
  virtual Course course(const Tournament& /*tournament*/, const std::vector<PairingScore>& /*so_far*/) const {
    return {};
  }
};

// The number of two entrants among all pairs, which later entrants do not change; and back.
std::int64_t pair_number(std::size_t one, std::size_t another);
std::array<std::size_t, 2> pair_numbered(std::int64_t number);

// In rounds, a pairing's id is its pair's number times this, plus its round.
constexpr int most_rounds = 100;

// Makes the tournament a gauntlet, whose challengers are the entrants in the list.
void read_gauntlet(const config::Value& list, Tournament& tournament);

int usual_swiss_rounds(std::size_t entrants);
int knockout_rounds(std::size_t entrants);
constexpr int most_play_offs = 10;

constexpr int ladder_pairings_in_a_round = 4, usual_ladder_rounds = 6;
// Up to `most`, but none after those in which everyone meets everyone.
int ladder_rounds(std::size_t entrants, int most);

// Adds to a ladder's climbers those who have under half of their pairings, as a new or changed entrant does.
// On a ladder that is small enough to be a round robin, it adds all who lack one.
void choose_climbers(Tournament& ladder, const std::vector<PairingScore>& kept);

// The higher score goes on, and of equal ones the better seed.
inline std::size_t knockout_winner(const Bout& bout) {
  const bool is_upset = bout.half_points && (*bout.half_points)[1] > (*bout.half_points)[0];
  return is_upset ? bout.second.value_or(bout.first) : bout.first;
}

}  // namespace arena
