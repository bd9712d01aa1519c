// Cooperates at first, and then does what the opponent just did.
#include "dilemma.hpp"

using namespace arena::dilemma;

class TitForTat : public Player {
 public:
  Move move(const Position& position) override {
    return position.history.empty() ? Move::cooperate : position.history.back().theirs;
  }
};

ARENA_BOT(TitForTat)
