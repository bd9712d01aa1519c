# Tiles, or 2048: merge tiles for as long as you can. tiles.hpp explains a position.
# Print as you like: `arena replay` shows it.
import random
from typing import Any


class Player:
    """Every game gets a new Player."""

    game = "tiles"

    def move(self, position: Any) -> Any:
        # position.moves() are the legal ones of "up", "down", "left" and "right".
        # position.after(move) is the board before the new tile appears, and with_tile(place, 2) adds one.
        return random.choice(position.moves())  # Where would you keep the largest tile?
