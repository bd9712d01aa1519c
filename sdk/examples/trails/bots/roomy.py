"""Steps to where it can reach the most cells, and not where a rival may step too. Otherwise it keeps close to walls."""

import random

from trails import Cell, Move, Position


def room_from(start: Cell, free: set[tuple[int, int]]) -> int:
    reached: list[tuple[int, int]] = [start]
    left = free - {start}
    for column, row in reached:
        for cell in (column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1):
            if cell in left:
                left.remove(cell)
                reached.append(cell)
    return len(reached)


class Player:
    game = "trails"

    def move(self, position: Position) -> Move:
        free = {(column, row) for row, line in enumerate(position.board) for column, at in enumerate(line) if at == "."}
        rivals = [head for head in position.heads if head and head != position.head()]
        contested = {head.step(move) for head in rivals for move in position.moves()}

        def worth(move: Move) -> tuple[float, int, float]:
            goal = position.head().step(move)
            exits = sum(goal.step(onward) in free for onward in position.moves())
            return room_from(goal, free) / (2 if goal in contested else 1), -exits, random.random()

        return max(position.safe_moves() or position.moves(), key=worth)
