// A format says who plays whom, and what is played next. The Schedule deals its pairings to the shards.
// A new format is a file in this folder, and a line in config_file.cpp that reads its key.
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

// The entrants of its pairings may come in either order.
class TournamentFormat {
 public:
  virtual ~TournamentFormat() = default;

  // Each round is played to its end before pairings() is asked again.
  virtual int rounds(const Tournament& /*tournament*/) const { return 1; }

  // All the pairings that follow from the scores so far, the finished among them, always in one order.
  // They must not refer to `so_far`.
  virtual Pairings pairings(const Tournament& tournament, const std::vector<PairingScore>& so_far) const = 0;

  // Ids are the format's own, so a rematch can have another. Nothing if there is no such pairing.
  virtual std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) const = 0;

  // Whether the two meet whatever the results, which may depend only on which are challengers.
  // Two fixed plans that do are played in bulk, and pairings() leaves them out.
  virtual bool meet(const Entrant& one, const Entrant& another) const = 0;
};

// Makes the tournament a gauntlet, whose challengers are the entrants in the list.
void read_gauntlet(const config::Value& list, Tournament& tournament);

}  // namespace arena
