"""The rules of the arena's games, for bots in Python. A bot need not import this."""

from time import monotonic

from . import cakes, castles, rpg
from .position import IllegalMove, Position

__all__ = ["IllegalMove", "Position", "cakes", "castles", "game_time_left", "rpg", "time_left"]

_deadline = 0.0  # of the call in progress in a game that arena.testing plays


def time_left() -> float:
    """The seconds that this call may still take without being late. It is 0 where nobody keeps the time."""
    return max(0.0, _deadline - monotonic())


def game_time_left() -> float:
    """The seconds that are left for all the bot's moves in this game. Without such a limit, it is 24 hours."""
    return 24 * 3600.0
