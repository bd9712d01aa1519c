// Takes as few cakes as it may.
#include <arena/sdk.hpp>

class Modest : public arena::cakes::Player {
 public:
  bool firstmove(int /*cakes*/) override { return true; }
  int move(int /*cakes*/, int last) override { return last == 1 ? 2 : 1; }
};

ARENA_BOT(Modest, "Modest", "arena")
