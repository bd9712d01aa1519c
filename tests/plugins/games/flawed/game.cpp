#include <arena/game.hpp>

#include "flawed.hpp"

struct Flawed {
  using Position = flawed::Position;

  static std::vector<Position> openings(arena::RuleReader& rules) {
    Position opening{.left = rules.number("left", 4, 1, 10'000'000)};
    const std::string wanted = rules.texts("flaw", {"none"}).at(0);
    while (arena::name_at(arena_names(opening.flaw), static_cast<std::size_t>(opening.flaw)) != wanted)
      opening.flaw = static_cast<flawed::Flaw>(static_cast<int>(opening.flaw) + 1);
    return std::vector(static_cast<std::size_t>(rules.number("copies", 1, 1, 5'000'000)), opening);
  }
};

ARENA_GAME(Flawed)
