// Trails: outlive the other light cycles. trails.py explains the fields of a position.
// Print with std::cout as you like: `arena replay` shows it.
#include "trails.hpp"

using namespace trails_game;

Cell step(Cell cell, Move move) {
  if (move == Move::up || move == Move::down) return {cell.column, cell.row + (move == Move::up ? -1 : 1)};
  return {cell.column + (move == Move::left ? -1 : 1), cell.row};
}

bool is_free(const Position& position, Cell cell) {
  const int size = static_cast<int>(position.board.size());
  return cell.column >= 0 && cell.column < size && cell.row >= 0 && cell.row < size &&
         position.board[cell.row][cell.column] == '.';
}

// Every game gets a new MyBot.
class MyBot : public Player {
 public:
  Move move(const Position& position) override {
    const Cell head = position.heads[position.seat].value();
    for (const Move move : position.moves()) {
      if (is_free(position, step(head, move))) return move;  // the first. Which would leave you most room?
    }
    return Move::up;
  }
};

ARENA_BOT(MyBot)
