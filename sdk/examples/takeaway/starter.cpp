// Takeaway: take turns at a pile. The rules come with each position, and takeaway.hpp explains them.
// Print with std::cout as you like: `arena replay` shows it.
#include "takeaway.hpp"

using namespace arena::takeaway;

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  // position.moves() are the legal moves, and position.after(move) is what your opponent would then face.
  Move move(const Position& position) override {
    return position.moves().front();  // always the smallest. Which positions would you hate to be given?
  }
};

ARENA_BOT(MyBot)
