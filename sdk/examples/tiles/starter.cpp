// Tiles, or 2048: merge tiles for as long as you can. tiles.hpp explains a position.
// Print with std::cout as you like: `arena replay` shows it.
#include "tiles.hpp"

using namespace arena::tiles;

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  // position.moves() are the legal moves. position.after(move) is the board before the new tile appears.
  Move move(const Position& position) override {
    return arena::any_move(position);  // at random. Where would you keep the largest tile?
  }
};

ARENA_BOT(MyBot)
