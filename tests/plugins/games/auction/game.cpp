#include <arena/game.hpp>

#include "auction.hpp"

struct Auction {
  using Position = auction::Position;

  static std::vector<std::string> openings(arena::RuleReader& rules) {
    return {rules.choice("flaw", {"none", "refuses", "chatters"})};
  }

  static arena::Outcome referee(const std::string& flaw, arena::GameTable<Position>& table) {
    std::array<Position, 2> dealt;
    for (const int side : {0, 1}) {
      dealt.at(side) = {table.random().between(1000, 1'000'000), flaw == "refuses"};
      table.confide(side, "drew " + std::to_string(dealt.at(side).worth) + '.');
    }
    if (flaw == "chatters") {
      for (;;) table.show({});
    }
    const auto bids = table.ask_both(dealt[0], dealt[1]);
    table.show({"XO"});
    for (const int side : {0, 1}) table.tell(side, "said " + bids.at(side).boast + '.');
    return bids[0].coins > bids[1].coins ? arena::Outcome::win : arena::Outcome::loss;
  }
};

ARENA_GAME(Auction)
