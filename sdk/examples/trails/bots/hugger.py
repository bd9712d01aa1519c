"""Keeps close to walls, so that it wastes little room. It avoids a cell with no way out."""

import random

from trails import Move, Position


class Player:
    game = "trails"

    def move(self, position: Position) -> Move:
        def openness(move: Move) -> float:
            return (len(position.after(move).safe_moves()) or 9) + random.random()

        return min(position.moves(), key=openness)
