#include <arena/game.hpp>

#include "tiles.hpp"

struct Tiles {
  using Position = arena::tiles::Position;
  static constexpr auto players = 1;

  // All that differs between games is their chance.
  struct Opening {};
  static std::vector<Opening> openings(arena::RuleReader& /*rules*/) { return {Opening()}; }

  static std::string describe(const Opening& /*opening*/) {
    return "Slide the tiles up, down, left or right. Equal neighbours merge, and score their sum.";
  }

  static Position with_new_tile(const Position& board, arena::Random& random) {
    const std::vector<int> free = board.free_cells();
    const int place = free[random() % free.size()];
    return board.with_tile(place, random.between(1, 10) == 1 ? 4 : 2);
  }

  static arena::Scores referee(const Opening& /*opening*/, arena::GameTable<Position>& table) {
    Position board = with_new_tile(with_new_tile({}, table.random()), table.random());
    table.show(board.look());
    table.remark("The board at the start.");
    while (!board.moves().empty()) {
      const Position::Move move = table.ask(0, board);
      board = with_new_tile(board.after(move), table.random());
      table.show(board.look());
      constexpr std::array ways{"up", "down", "left", "right"};
      table.tell(0, std::string("slid ") + ways.at(static_cast<std::size_t>(move)) + ", and has " +
                        std::to_string(board.score) + '.');
    }
    return {static_cast<double>(board.score)};
  }
};

ARENA_GAME(Tiles)
