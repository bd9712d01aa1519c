# Othello: have more discs at the end. othello.hpp explains a position.
# Print as you like: `arena replay` shows it.
from typing import Any


class Player:
    """Every game gets a new Player."""

    game = "othello"

    def move(self, position: Any) -> Any:
        # position.moves() are the legal moves, and position.after(move) is what your opponent would then face.
        # position.at(column, row) is "X", "O" or ".", and position.discs(position.mark) counts your discs.
        return position.moves()[0]  # always the first. Which discs can never be turned again?
