# The rules, and the fields of a position, are in GAME.hpp. Print as you like: `arena replay` shows it.
from typing import Any

from arena import Position


class Player:
    """Every game gets a new Player."""

    game = "GAME"

    def move(self, position: Position) -> Any:
        """position.moves() are the legal moves.

        In a game of turns, position.after(move) is what your opponent would then face, and
        position.outcome() tells how a game with no moves left has ended for the side to move.
        """
        return position.random_move()  # which would be best?
