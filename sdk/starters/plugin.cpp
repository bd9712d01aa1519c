// The rules, and the fields of a position, are in nim.hpp. Print as you like: `arena replay` shows it.
#include "nim.hpp"

using Position = nim_game::Position;

// Every game gets a new MyBot.
class MyBot : public arena::PlayerOf<Position> {
 public:
  Position::Move move(const Position& position) override {
    return arena::any_move(position);  // a legal move, at random. Which would be best?
  }
};

ARENA_BOT(MyBot)
