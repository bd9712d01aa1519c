# Trails: outlive the other light cycles. trails.py explains a position.
# Print as you like: `arena replay` shows it.
from trails import Move, Position


class Player:
    """Every game gets a new Player."""

    game = "trails"

    def move(self, position: Position) -> Move:
        # position.head() is your cell, cell.step(move) is its neighbour, and position.is_free(cell) looks there.
        return (position.safe_moves() or position.moves())[0]  # the first. Which would leave you most room?
