#include <arena/game.hpp>

#include "fleet.hpp"

struct Fleet {
  using Position = fleet::Position;
  static constexpr auto players = 3;

  static std::vector<int> openings(arena::RuleReader& /*rules*/) { return {0}; }

  static arena::Scores referee(int /*opening*/, arena::GameTable<Position>& table) {
    std::vector<Position> known;
    for (const fleet::Move& move : table.ask_all({{}, {}, {}}))
      known.push_back({std::get<fleet::Hide>(move).cell});
    arena::Scores scores;
    for (const fleet::Move& move : table.ask_all(known)) {
      const auto* shot = std::get_if<fleet::Shoot>(&move);
      const bool hits = shot != nullptr && shot->cell == known[(scores.size() + 1) % 3].ship;
      table.tell(static_cast<int>(scores.size()), hits ? "hit." : "did not hit.");
      scores.push_back(hits ? 2 : shot == nullptr ? 0.5 : 0);
    }
    return scores;
  }
};

ARENA_GAME(Fleet)
