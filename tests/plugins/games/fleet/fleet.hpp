// Each of three hides a ship, and then shoots at the next one's, or holds its fire.
#pragma once

#include <arena/position.hpp>
#include <arena/variant.hpp>

namespace fleet {

struct Hide {
  int cell = 0;
  ARENA_FIELDS(cell)
};
struct Shoot {
  int cell = 0;
  ARENA_FIELDS(cell)
};
struct Hold {};
ARENA_VARIANT(Move, Hide, Shoot, Hold)

struct Position {
  static constexpr auto game = "fleet";
  using Move = fleet::Move;

  std::optional<int> ship;
  ARENA_FIELDS(ship)

  std::vector<Move> moves() const {
    return ship ? std::vector<Move>{Shoot{1}, Shoot{2}, Hold{}} : std::vector<Move>{Hide{1}, Hide{2}};
  }
};

using Player = arena::PlayerOf<Position>;

}  // namespace fleet
