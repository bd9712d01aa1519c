#pragma once

#include "tournament/formats/format.hpp"

namespace arena {

// Those who have not withdrawn.
std::vector<std::size_t> field_of(const Tournament& tournament);

// The same in an order that comes from the seed and the names, so that the order of a config changes no
// result.
std::vector<std::size_t> drawn_by_lot(const Tournament& tournament);

inline std::int64_t pairing_in_round(const Bout& bout, std::size_t round) {
  return pair_number(bout.first, bout.second.value()) * most_rounds + static_cast<std::int64_t>(round);
}

// Of one of the bout's pairings, its `first` first. Nothing if that is not played.
std::optional<std::array<std::int64_t, 2>> half_points_in(const Tournament& tournament, const Bout& bout,
                                                          std::int64_t pairing,
                                                          const std::vector<PairingScore>& so_far);

// A format whose pairings follow from its course.
class FormatInRounds : public TournamentFormat {
 public:
  Pairings pairings(const Tournament& tournament, const std::vector<PairingScore>& so_far) const final;
  std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id) const final;
  bool meet(const Entrant& /*one*/, const Entrant& /*another*/) const final { return false; }

 protected:
  // Adds the round with its ids and the scores that it has, and gives whether it is over.
  bool add_round(Round round, const Tournament& tournament, const std::vector<PairingScore>& so_far,
                 Course& course) const;

 private:
  virtual Draw draw_of_round(const Tournament& /*tournament*/, int /*round*/) const { return {}; }
  // Adds any play-offs to a bout that has the score of its first pairing.
  virtual void play_on(Bout& /*bout*/, const Tournament& /*tournament*/,
                       const std::vector<PairingScore>& /*so_far*/) const {}
};

// For a ladder that is played a few rounds at a time. Only those climbers go on who lack the earliest round
// that any lacks, as under new lots the others would play that round again.
void hold_back_advanced_climbers(Tournament& ladder, const std::vector<PairingScore>& kept);

}  // namespace arena
