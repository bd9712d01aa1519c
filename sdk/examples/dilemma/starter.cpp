// The prisoner's dilemma: cooperate or defect, round after round. dilemma.hpp has the points.
// Print with std::cout as you like: `arena replay` shows it.
#include "dilemma.hpp"

using namespace arena::dilemma;

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  // position.history holds the earlier rounds of this game.
  Move move(const Position& position) override {
    return position.history.size() % 2 == 0 ? Move::cooperate : Move::defect;  // whatever the opponent does
  }
};

ARENA_BOT(MyBot)
