#pragma once

#include "tournament/formats/format.hpp"

namespace arena {

// A format whose pairings follow from its course.
class FormatInRounds : public TournamentFormat {
 public:
  Pairings pairings(const Tournament& tournament, const std::vector<PairingScore>& so_far) const final;
  std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) const final;
  bool meet(const Entrant& /*one*/, const Entrant& /*another*/) const final { return false; }

 protected:
  // Those who have not withdrawn.
  static std::vector<std::size_t> field_of(const Tournament& tournament);

  // Adds the round with its ids and the scores that it has, and gives whether it is over.
  static bool add_round(Round round, const Tournament& tournament, const std::vector<PairingScore>& so_far,
                        Course& course);
};

}  // namespace arena
