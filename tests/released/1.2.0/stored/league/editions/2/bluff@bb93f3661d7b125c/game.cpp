#include <arena/game.hpp>

#include "bluff.hpp"

using bluff_game::Move;

struct Bluff {
  using Position = bluff_game::Position;

  static std::vector<int> openings(arena::RuleReader& rules) {
    return {rules.number("hands", 3, 1, 1000), rules.random().between(4, 9)};
  }

  static arena::Outcome referee(int hands, arena::GameTable<Position>& table) {
    int lead = 0;  // of side 0
    for (int hand = 0; hand < hands; ++hand) {
      const std::array cards{table.random().between(1, 10), table.random().between(1, 10)};
      const auto moves = table.ask_both({cards[0]}, {cards[1]});
      for (const int side : {0, 1}) {
        table.tell(side, (moves[side] == Move::raise ? "raised on " : "folded on ") + std::to_string(cards[side]) + '.');
        if (moves[side] == Move::fold) continue;
        const int won = moves[1 - side] == Move::fold ? 1 : cards[side] > cards[1 - side] ? 3 : 0;
        lead += side == 0 ? won : -won;
      }
    }
    return lead > 0 ? arena::Outcome::win : lead < 0 ? arena::Outcome::loss : arena::Outcome::tie;
  }

  static std::vector<arena::GameCheck<Position>> checks() {
    return {{"raises_tens", [](const Position& seen, Move move) {
               return seen.card == 10 && move == Move::fold ? "A ten cannot lose." : "";
             }}};
  }
};

ARENA_GAME(Bluff)
