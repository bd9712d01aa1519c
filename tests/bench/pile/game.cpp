#include <arena/game.hpp>

#include "pile.hpp"

struct Pile {
  using Position = pile_game::Position;
  static std::vector<Position> openings(arena::RuleReader& /*rules*/) { return {{1200}}; }

#ifdef WITH_REFEREE
  static constexpr auto players = arena::Players{1, 4};
  static arena::Scores referee(Position now, arena::GameTable<Position>& table) {
    for (int turn = 0; now.stones > 0; ++turn) now = now.after(table.ask(turn % table.players(), now));
    return arena::Scores(static_cast<std::size_t>(table.players()));
  }
#endif
};

ARENA_GAME(Pile)
