// Looks three moves ahead by alpha-beta search. It wants corners, and to leave its opponent few moves.
#include <algorithm>

#include "othello.hpp"

using namespace arena::othello;

class Searcher : public Player {
 public:
  Move move(const Position& position) override {
    std::vector<Move> moves = position.moves();
    std::ranges::shuffle(moves, arena::rng());
    Move best = moves.front();
    int best_score = -2 * win;
    for (const Move move : moves) {
      const int found = -score(position.after(move), 2, -2 * win, -best_score);
      if (found > best_score) best = move, best_score = found;
    }
    return best;
  }

 private:
  static constexpr int win = 1000;

  // For the side to move.
  static int score(const Position& position, int depth, int alpha, int beta) {
    const std::vector<Move> moves = position.moves();
    if (moves.empty()) return win * static_cast<int>(position.outcome());
    if (depth == 0) return static_cast<int>(moves.size()) + 10 * corner_lead(position);
    for (const Move move : moves) {
      alpha = std::max(alpha, -score(position.after(move), depth - 1, -beta, -alpha));
      if (alpha >= beta) break;
    }
    return alpha;
  }

  static int corner_lead(const Position& position) {
    int lead = 0;
    for (const int column : {1, position.size}) {
      for (const int row : {1, position.size}) {
        const char corner = position.at(column, row);
        if (corner != '.') lead += corner == position.mark ? 1 : -1;
      }
    }
    return lead;
  }
};

ARENA_BOT(Searcher)
