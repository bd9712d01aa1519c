#include <arena/sdk.hpp>
#include <iostream>

struct Bot : arena::cakes::Player {
  bool firstmove(int cakes) override { return cakes % 4 != 2; }
  int move(int cakes, int last) override {
    std::cout << "I see " << cakes << '\n';
    if (cakes == 7) return 4;
    const std::vector<int> moves = arena::cakes::legal_moves(cakes, last);
    return moves[arena::rng()() % moves.size()];
  }
};
ARENA_BOT(Bot)
