"""Trails: light cycles. All living players step at once, and leave a wall behind.

A player is out if it steps on a wall, off the board, or onto the same cell as another. It scores 1 for each rival
that it outlives, and 0.5 for each that goes out in the same turn.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Move = Literal["up", "down", "left", "right"]
STEPS: dict[Move, tuple[int, int]] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
HEADS = "NSEW"  # by seat: where it starts. Its trail is the same letter, but small.


class Cell(NamedTuple):
    column: int  # from 0 at the left
    row: int  # from 0 at the top

    def step(self, move: Move) -> "Cell":
        across, down = STEPS[move]
        return Cell(self.column + across, self.row + down)


@dataclass(frozen=True)
class Position:
    game = "trails"
    board: tuple[str, ...]  # board[row][column] is "." if that cell is free. Any other is a wall, a trail or a head.
    heads: tuple[Cell | None, ...]  # by seat; None for a player that is out
    seat: int  # yours

    def moves(self) -> list[Move]:
        """All four are legal, even into a wall."""
        return list(STEPS)

    def is_free(self, cell: Cell) -> bool:
        column, row = cell
        return 0 <= column < len(self.board) and 0 <= row < len(self.board) and self.board[row][column] == "."

    def head(self) -> Cell:
        """Where you are."""
        head = self.heads[self.seat]
        if head is None:
            raise ValueError("this player is out")
        return head

    def safe_moves(self) -> list[Move]:
        """Those onto a free cell. A rival may still step there too."""
        head = self.heads[self.seat]
        return [move for move in STEPS if head and self.is_free(head.step(move))]

    def after(self, move: Move) -> "Position":
        """As if you alone had moved."""
        return self.after_all({self.seat: move})

    def after_all(self, moves: dict[int, Move]) -> "Position":
        """One turn, with a move for each of these seats."""
        board, heads = list(self.board), list(self.heads)

        def paint(cell: Cell, letter: str) -> None:
            row = board[cell.row]
            board[cell.row] = row[:cell.column] + letter + row[cell.column + 1:]

        goals = {}
        for seat, head in enumerate(self.heads):
            if head and seat in moves:
                paint(head, HEADS[seat].lower())
                goals[seat] = head.step(moves[seat])
        for seat, goal in goals.items():
            heads[seat] = None
            if self.is_free(goal) and list(goals.values()).count(goal) == 1:
                heads[seat] = goal
                paint(goal, HEADS[seat])
        return Position(tuple(board), tuple(heads), self.seat)

    def look(self) -> list[str]:
        """You are the @."""
        return [row.replace(HEADS[self.seat], "@") for row in self.board]
