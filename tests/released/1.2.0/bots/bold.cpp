#include "bluff.hpp"

struct Bot : bluff_game::Player {
  bluff_game::Move move(const bluff_game::Position& position) override {
    return position.card + arena::rng().between(0, 6) > 6 ? bluff_game::Move::raise : bluff_game::Move::fold;
  }
};

ARENA_BOT(Bot)
