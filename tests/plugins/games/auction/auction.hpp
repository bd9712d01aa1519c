// Each side is dealt a secret worth, and both bid at once. There are too many bids to list.
#pragma once

#include <arena/position.hpp>

namespace auction {

struct Bid {
  int coins = 0;
  std::string boast;
  ARENA_FIELDS(coins, boast)
};

struct Position {
  static constexpr auto game = "auction";
  using Move = Bid;

  int worth = 0;
  bool offers_too_much = false;
  ARENA_FIELDS(worth, offers_too_much)

  std::string why_illegal(const Bid& bid) const {
    return bid.coins < 0 || bid.coins > worth ? "a bid is from 0 to your worth" : "";
  }
  Bid random_move(arena::Random& random) const {
    return {offers_too_much ? worth + 1 : random.between(0, worth), "mine"};
  }
};

using Player = arena::PlayerOf<Position>;

}  // namespace auction
