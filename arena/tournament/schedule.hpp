#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tournament/tournament.hpp"

namespace arena {

// Ids come from the entrants' ids alone, so they survive resuming, late entries, sharding and merging.
// Sides come from the names, so the order of a config changes no result.
struct Pairing {
  std::int64_t id = 0;
  std::array<std::size_t, 2> entrants{};  // by side
};

Pairing pairing_of(const Tournament& tournament, std::size_t one, std::size_t another);

// Nothing if the tournament has no such pairing.
std::optional<Pairing> find_pairing(const Tournament& tournament, std::int64_t id);

bool meet(const Tournament& tournament, const Entrant& one, const Entrant& another);

inline std::int64_t game_id(const Tournament& tournament, std::int64_t pairing, std::int64_t game_index) {
  return pairing * tournament.games_per_pairing() + game_index + 1;
}

inline Names names_of(const Tournament& tournament, const Pairing& pairing) {
  return {tournament.entrants[pairing.entrants[0]].name, tournament.entrants[pairing.entrants[1]].name};
}

// A one-way hash, so that a bot's seed tells it neither the run's seed nor its opponent's.
std::uint64_t seat_seed(const Tournament& tournament, const Pairing& pairing, Side side,
                        std::int64_t game_index);

// This shard's pairings that have a bot in them, by rising id. Those of two plans are left to the war.
class Schedule {
 public:
  // `finished` holds the ids to leave out, in order.
  explicit Schedule(const Tournament& tournament, std::vector<std::int64_t> finished = {});

  std::optional<Pairing> next();
  std::int64_t count_remaining() const;

 private:
  const Tournament& tournament_;
  std::vector<std::int64_t> finished_;
  std::vector<std::size_t> earlier_bots_;
  std::size_t later_ = 0, place_ = 0;
  std::int64_t dealt_ = 0;
};

}  // namespace arena
