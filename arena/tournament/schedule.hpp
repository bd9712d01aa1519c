#pragma once

#include "tournament/formats/format.hpp"

namespace arena {

// Nothing if the tournament has no such pairing.
std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id);

inline bool meet(const Tournament& tournament, const Entrant& one, const Entrant& another) {
  return tournament.format->meet(one, another);
}

inline std::int64_t game_id(const Tournament& tournament, std::int64_t pairing, std::int64_t game_index) {
  return pairing * tournament.games_per_pairing() + game_index + 1;
}

Names names_of(const Tournament& tournament, const Pairing& pairing);

// "ada, grace": those who sat with this side.
std::string rivals_of(Names names, Side side);

// A one-way hash, so that a bot's seed tells it neither the run's seed nor its opponent's.
std::uint64_t seat_seed(const Tournament& tournament, const Pairing& pairing, Side side,
                        std::int64_t game_index);

// The format's pairings that fall to this shard and are still to be played.
class Schedule {
 public:
  // `finished` is in the order of its ids.
  explicit Schedule(const Tournament& tournament, std::vector<PairingScore> finished = {});

  std::optional<Pairing> next();
  std::int64_t count_remaining() const;

 private:
  const Tournament& tournament_;
  std::vector<PairingScore> finished_;
  Pairings pairings_;
  std::int64_t dealt_ = 0;
};

}  // namespace arena
