#pragma once

#include <stdexcept>

#include "output/report/data.hpp"
#include "tournament/store/run_reader.hpp"

namespace arena::page {

// The entrants that the page lists. The page knows each by its row alone, and the rows are best first.
struct Roster {
  static constexpr std::size_t unlisted = SIZE_MAX;

  std::vector<std::size_t> rows;      // by entrant
  std::vector<std::size_t> by_claim;  // the listed entrants; where room runs out, the last go first
  Json json = Json::array();
};

Roster make_roster(const Source& source, const MeanAnswers& means);

// What tells apart the pairings that the same entrants have. Drawn tables go by their number.
inline int shown_round(const Tournament& tournament, const Pairing& pairing) {
  return tournament.has_drawn_tables() ? static_cast<int>(pairing.id) : pairing.round;
}

// A game would be another game with its sides swapped.
class SidesMatter : public std::runtime_error {
 public:
  SidesMatter() : std::runtime_error("the sides of this game cannot be swapped") {}
};

// Who is shown on which side. A run gives out sides by name, so an anonymous page seats the better of two
// first instead, and shows each game that this turns round as its mirror image.
class Sides {
 public:
  Sides(const Source& source, const Roster& roster);

  bool are_swapped(const Pairing& pairing) const;
  std::vector<std::size_t> rows(const Pairing& pairing) const;

  // From a game's index in the page to its index in the run, and back.
  std::int64_t counterpart(const Pairing& pairing, std::int64_t index) const;

  // The game as it is shown. Throws SidesMatter.
  StoredGame shown(StoredGame game) const;
  GameRecord shown(const Pairing& pairing, GameRecord record) const;
  Case shown_case(const StoredGame& game, Side stored_side) const;

 private:
  const Source& source_;
  const Roster& roster_;
  std::vector<std::int64_t> mirrors_;  // by setup; -1 where it has none
};

}  // namespace arena::page
