// Cakes: take 1, 2 or 3 cakes a turn, but never more than are left, and never what the opponent just took.
// Whoever eats the last cake loses. Print with std::cout as you like: `arena replay` shows it.
#include <arena/sdk.hpp>

// Every game gets a new MyBot.
class MyBot : public arena::cakes::Player {
 public:
  // Asked only when the choice is yours: do you want to move first with this many cakes?
  bool firstmove(int cakes) override { return cakes > 1; }

  // How many cakes do you take? `last` is what the opponent just took, or 0 on the first move.
  int move(int cakes, int last) override {
    const std::vector<int> moves = arena::cakes::legal_moves(cakes, last);
    return moves.front();  // always the smallest. Which piles would you hate to be left with?
  }
};

ARENA_BOT(MyBot)
