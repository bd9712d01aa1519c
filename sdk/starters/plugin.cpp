// The rules, and the fields of a position, are in GAME.hpp. Print as you like: `arena replay` shows it.
#include "GAME.hpp"

using Position = POSITION;

// Every game gets a new MyBot.
class MyBot : public arena::PlayerOf<Position> {
 public:
  Position::Move move(const Position& position) override {
    return arena::any_move(position);  // a legal move, at random. Which would be best?
  }
};

ARENA_BOT(MyBot)
