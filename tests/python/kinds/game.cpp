#include <arena/game.hpp>

#include "kinds.hpp"

struct Kinds {
  using Position = kinds::Position;

  static std::vector<int> openings(arena::RuleReader& /*rules*/) { return {0}; }

  static arena::Outcome referee(int /*opening*/, arena::GameTable<Position>& table) {
    table.ask_both({}, {});
    return arena::Outcome::tie;
  }
};

ARENA_GAME(Kinds)
