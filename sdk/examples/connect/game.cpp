#include <arena/game.hpp>

#include "connect.hpp"

struct Connect {
  using Position = arena::connect::Position;

  static std::vector<Position> openings(arena::RuleReader& rules) {
    Position empty;
    empty.columns = rules.number("columns", 7, 1, 50);
    empty.rows = rules.number("rows", 6, 1, 50);
    empty.in_a_row = rules.number("in_a_row", 4, 1, 50);
    empty.gravity = rules.flag("gravity", true);
    if (empty.in_a_row > empty.columns && empty.in_a_row > empty.rows)
      rules.refuse("in_a_row",
                   "is " + std::to_string(empty.in_a_row) + ", but no line of the board is so long");
    empty.cells.assign(empty.place_of({empty.columns, empty.rows}) + 1, '.');
    return {empty};
  }

  static std::string describe(const Position& opening) {
    return std::to_string(opening.in_a_row) + " in a line win.";
  }
};

ARENA_GAME(Connect)
