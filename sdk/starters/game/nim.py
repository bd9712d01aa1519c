"""The rules. This is Nim: a turn takes any number of stones from one heap, and whoever takes the last wins.

Students get this file, and their bots get its Position. The annotations say what is sent to a bot.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Move:
    heap: int  # from 1
    stones: int


@dataclass(frozen=True)
class Position:
    """All there is to know at one moment of the game."""

    game = "nim"
    heaps: tuple[int, ...]

    def moves(self) -> list[Move]:
        """The legal moves. The game is over when there are none."""
        return [Move(heap, stones) for heap, size in enumerate(self.heaps, 1) for stones in range(1, size + 1)]

    def after(self, move: Move) -> "Position":
        heaps = list(self.heaps)
        heaps[move.heap - 1] -= move.stones
        return Position(tuple(heaps))

    def outcome(self) -> str:
        """For the side to move, when the game is over: "win", "loss" or "tie"."""
        return "loss"

    def look(self) -> str:
        """A sentence. Give a list of rows instead, and the report draws a board."""
        return f"The heaps are {' '.join(map(str, self.heaps))}."
