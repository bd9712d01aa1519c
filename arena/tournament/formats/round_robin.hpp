#pragma once

#include "tournament/formats/format.hpp"

namespace arena {

// One pairing for every two entrants who meet. Its id comes from theirs alone, so that it survives resuming,
// late entries, sharding and merging.
class RoundRobin : public TournamentFormat {
 public:
  Pairings pairings(const Tournament& tournament, const std::vector<PairingScore>& so_far) const override;
  std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) const override;
  bool meet(const Entrant& /*one*/, const Entrant& /*another*/) const override { return true; }
};

}  // namespace arena
