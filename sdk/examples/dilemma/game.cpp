#include <algorithm>
#include <arena/game.hpp>

#include "dilemma.hpp"

using arena::dilemma::Move;
using arena::dilemma::Round;

struct Dilemma {
  using Position = arena::dilemma::Position;
  static constexpr auto rank_by = "points";

  // Only the referee sees this.
  struct Opening {
    int rounds = 0, noise = 0;
    ARENA_FIELDS(rounds, noise)
  };

  static std::vector<Opening> openings(arena::RuleReader& rules) {
    const int noise = rules.number("noise", 0, 0, 50);
    std::vector<Opening> all;
    for (const int rounds : rules.numbers("rounds", {20, 31, 47}, 1, 1000)) all.push_back({rounds, noise});
    return all;
  }

  static std::string describe(const Opening& opening) {
    return "The prisoner's dilemma, with " + std::to_string(opening.noise) + "% noise.";
  }

  static arena::Scores referee(const Opening& opening, arena::GameTable<Position>& table) {
    std::array<Position, 2> known{{{opening.noise, {}}, {opening.noise, {}}}};
    std::array<int, 2> totals{};
    arena::Grid recent(2);  // what each side has played, with any accidents
    for (int round = 0; round < opening.rounds; ++round) {
      const std::array<Move, 2> chosen = table.ask_both(known[0], known[1]);
      std::array<Move, 2> played = chosen;
      for (Move& move : played) {
        if (table.random().between(1, 100) <= opening.noise)
          move = move == Move::defect ? Move::cooperate : Move::defect;
      }
      for (const int side : {0, 1}) {
        known[side].history.push_back({played[side], played[1 - side]});
        totals[side] += points(played[side], played[1 - side]);
        recent[side] += played[side] == Move::defect ? 'D' : 'C';
        if (recent[side].size() > 10) recent[side].erase(0, 1);
        if (side == 1) table.show(recent);
        table.tell(side, (played[side] == Move::defect ? "defected" : "cooperated") +
                             std::string(played[side] == chosen[side] ? "" : " by accident") + ", and has " +
                             std::to_string(totals[side]) + '.');
      }
    }
    return {totals.begin(), totals.end()};
  }

  // Whether the opponent played this in each of the last `count` rounds.
  static bool ends_with(const std::vector<Round>& history, int count, Move theirs) {
    return std::ssize(history) >= count && std::all_of(history.end() - count, history.end(),
                                                       [&](Round round) { return round.theirs == theirs; });
  }

  static std::vector<arena::GameCheck<Position>> checks() {
    const auto defects_first = [](const Position& known, Move move) {
      // With noise, even this check's opponent defects.
      const bool is_at_peace =
          ends_with(known.history, static_cast<int>(known.history.size()), Move::cooperate);
      return is_at_peace && move == Move::defect
                 ? "The opponent had always cooperated, so the bot should too."
                 : "";
    };
    const auto lets_it_pass = [](const Position& known, Move move) {
      const bool is_provoked = ends_with(known.history, 3, Move::defect);
      return is_provoked && move == Move::cooperate
                 ? "After three defections in a row, the bot should defect."
                 : "";
    };
    const auto bears_a_grudge = [](const Position& known, Move move) {
      const bool has_made_up = ends_with(known.history, 3, Move::cooperate);
      return has_made_up && move == Move::defect
                 ? "After three friendly rounds in a row, the bot should cooperate."
                 : "";
    };
    return {{"nice", defects_first, [](const Position&, arena::Random&) { return Move::cooperate; }},
            {"provocable", lets_it_pass},
            {"forgiving", bears_a_grudge}};
  }
};

ARENA_GAME(Dilemma)
