#include <unistd.h>

#include <arena/sdk.hpp>

struct Bot : arena::cakes::Player {
  bool firstmove(int /*cakes*/) override { return usleep(50'000) == 0; }
  int move(int /*cakes*/, int last) override { return last == 1 ? 2 : 1; }
};
ARENA_BOT(Bot)
