// The rules are in nim.hpp. Print with std::cout as you like: `arena replay` shows it.
#include "nim.hpp"

using namespace nim_game;

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  // position.moves() are the legal moves, and position.after(move) is what your opponent would then face.
  Move move(const Position& position) override {
    return position.moves().front();  // always the first. Which would be best?
  }
};

ARENA_BOT(MyBot)
