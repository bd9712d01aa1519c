# The rules, and the fields of a position, are in GAME.py. Print as you like: `arena replay` shows it.
import random
from typing import Any


class Player:
    """Every game gets a new Player."""

    game = "GAME"

    def move(self, position: Any) -> Any:
        return random.choice(position.moves())  # a legal move, at random. Which would be best?
