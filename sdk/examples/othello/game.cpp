#include <arena/game.hpp>

#include "othello.hpp"

struct Othello {
  using Position = arena::othello::Position;

  static std::vector<Position> openings(arena::RuleReader& rules) {
    Position start;
    start.size = rules.number("size", 8, 4, 10);
    if (start.size % 2 != 0) rules.refuse("size", "must be 4, 6, 8 or 10");
    start.cells.assign(start.place_of(start.size, start.size) + 1, '.');
    const int middle = start.size / 2;
    start.cells.replace(start.place_of(middle, middle), 2, "OX");
    start.cells.replace(start.place_of(middle, middle + 1), 2, "XO");
    return {start};
  }

  static std::string describe(const Position& /*opening*/) { return "More discs win."; }
};

ARENA_GAME(Othello)
