// Connect: get enough marks in a line, on a board that may differ from game to game. connect.hpp explains a
// position. Print with std::cout as you like: `arena replay` shows it.
#include "connect.hpp"

using namespace arena::connect;

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  // position.moves() are the legal moves, and position.after(move) is what your opponent would then face.
  Move move(const Position& position) override {
    return position.moves().front();  // always the first. Would another move win, or stop a loss?
  }
};

ARENA_BOT(MyBot)
