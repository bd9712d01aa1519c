// Looks ahead by alpha-beta search, deeper and deeper until it has seen its share of positions. It counts
// positions rather than time, so it plays the same on any machine.
#include <algorithm>
#include <cstdlib>

#include "connect.hpp"

using namespace arena::connect;

class Searcher : public Player {
 public:
  Move move(const Position& position) override {
    std::vector<Move> moves = position.moves();
    for (std::size_t left = moves.size(); left > 1; --left)
      std::swap(moves[left - 1], moves[arena::rng()() % left]);
    put_middle_first(position, moves);

    const auto free_cells = std::count(position.cells.begin(), position.cells.end(), '.');
    effort_left_ = 500'000;
    for (int depth = 1; depth <= free_cells; ++depth) {
      auto best = moves.begin();
      int best_score = -2 * win;
      for (auto move = moves.begin(); move != moves.end(); ++move) {
        const int found = -score(position.after(*move), depth - 1, -2 * win, -best_score);
        if (found > best_score) best = move, best_score = found;
      }
      if (effort_left_ < 0 && depth > 1) break;  // this search was cut short
      std::rotate(moves.begin(), best, best + 1);
      if (std::abs(best_score) >= win) break;
    }
    return moves.front();
  }

 private:
  static constexpr int win = 10'000;

  static void put_middle_first(const Position& position, std::vector<Move>& moves) {
    const auto distance = [&](Move move) {
      return std::abs(2 * move.column - position.columns - 1) +
             (position.gravity ? 0 : std::abs(2 * move.row - position.rows - 1));
    };
    std::stable_sort(moves.begin(), moves.end(), [&](Move a, Move b) { return distance(a) < distance(b); });
  }

  // For the side to move. An earlier win scores more.
  int score(const Position& position, int depth, int alpha, int beta) {
    effort_left_ -= 10 + position.columns * position.rows / 3;
    if (position.lost) return -win - depth;
    if (depth == 0 || effort_left_ < 0) return 0;
    std::vector<Move> moves = position.moves();
    if (moves.empty()) return 0;
    put_middle_first(position, moves);
    for (const Move move : moves) {
      alpha = std::max(alpha, -score(position.after(move), depth - 1, -beta, -alpha));
      if (alpha >= beta || effort_left_ < 0) break;
    }
    return alpha;
  }

  int effort_left_ = 0;
};

ARENA_BOT(Searcher)
