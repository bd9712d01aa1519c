// Othello: have more discs at the end. othello.hpp explains a position.
// Print with std::cout as you like: `arena replay` shows it.
#include "othello.hpp"

using namespace arena::othello;

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  // position.moves() are the legal moves, and position.after(move) is what your opponent would then face.
  // position.discs(position.mark) counts your discs.
  Move move(const Position& position) override {
    return position.moves().front();  // always the first. Which discs can never be turned again?
  }
};

ARENA_BOT(MyBot)
