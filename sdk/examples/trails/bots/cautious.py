"""Steps onto any free cell."""

import random

from trails import Move, Position


class Player:
    game = "trails"

    def move(self, position: Position) -> Move:
        return random.choice(position.safe_moves() or position.moves())
