#include <fmt/core.h>

#include <algorithm>
#include <arena/cakes.hpp>
#include <array>

#include "base/text/words.hpp"
#include "games/cakes/game.hpp"

namespace arena::cakes {
namespace {

// Who wins each position, worked out from the rules. A row depends only on the three before it, so once
// three rows come round again they repeat for ever, and any pile can be looked up.
class WinTable {
 public:
  WinTable() {
    rows_.push_back({true, true, true, true});  // no cakes: the opponent has eaten the last
    while (period_ == 0) {
      add_row();
      find_period();
    }
  }

  bool wins(int cakes, int last) const {
    auto row = static_cast<std::size_t>(cakes);
    if (row >= rows_.size()) row = rows_.size() - period_ + (row - rows_.size()) % period_;
    return rows_[row][static_cast<std::size_t>(last)];
  }

 private:
  void add_row() {
    const int cakes = static_cast<int>(rows_.size());
    std::array<bool, most_per_turn + 1> row{};
    for (std::size_t last = 0; last < row.size(); ++last) {
      const std::vector<int> moves = legal_moves(cakes, static_cast<int>(last));
      row[last] = moves.empty() || std::any_of(moves.begin(), moves.end(),
                                               [&](int take) { return !wins(cakes - take, take); });
    }
    rows_.push_back(row);
  }

  void find_period() {
    for (auto earlier = rows_.begin(); rows_.end() - earlier > most_per_turn && period_ == 0; ++earlier) {
      if (!std::equal(earlier, earlier + most_per_turn, rows_.end() - most_per_turn)) continue;
      period_ = static_cast<std::size_t>(rows_.end() - earlier - most_per_turn);
    }
  }

  std::vector<std::array<bool, most_per_turn + 1>> rows_;
  std::size_t period_ = 0;
};

Solution solve_pile(const Problem& problem) {
  const int pile = problem.value("PILE")->small_integer(1, 2'000'000'000);
  const auto given_last = problem.value("--last");
  const int last = given_last ? given_last->small_integer(0, most_per_turn) : 0;
  const bool wins = mover_wins(pile, last);
  const std::vector<int> moves = winning_moves(pile, last);

  std::string table = text::counted(pile, "cake") + (last == 0 ? "" : fmt::format(", after a {}", last));
  if (!wins) {
    table += last == 0 ? ": move second. Every first move loses to perfect play.\n"
                       : ": every move loses to perfect play.\n";
  } else if (moves.empty()) {
    table += ": you have no legal move, so the opponent eats the last cake and you win.\n";
  } else {
    table += fmt::format(": {}Winning moves: {}.\n", last == 0 ? "move first. " : "you can win. ",
                         text::joined(moves));
  }
  return {table, Json{{"firstmove", wins}, {"winning_moves", moves}},
          fmt::format("cakes,last,firstmove,winning_moves\n{},{},{},{}\n", pile, last, wins,
                      text::joined(moves, " "))};
}

}  // namespace

bool mover_wins(int cakes, int last) {
  static const WinTable table;
  return table.wins(cakes, last);
}

std::vector<int> winning_moves(int cakes, int last) {
  std::vector<int> moves = legal_moves(cakes, last);
  std::erase_if(moves, [&](int take) { return take == cakes || mover_wins(cakes - take, take); });
  return moves;
}

const Solver& pile_solver() {
  static const Solver solver{"Who wins a pile, and with which moves",
                             "arena solve cakes 12",
                             {{"PILE", "", "How many cakes are left", true},
                              {"--last", "N", "What the opponent just took (default: 0, the first move)"}},
                             solve_pile};
  return solver;
}

}  // namespace arena::cakes
