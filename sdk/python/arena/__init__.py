"""The rules of the arena's games, for bots in Python. A bot need not import this."""

import sys
from time import monotonic
from traceback import walk_stack

from . import cakes, castles, rpg
from .position import IllegalMove, Position

__all__ = ["IllegalMove", "Position", "cakes", "castles", "game_time_left", "rpg", "time_left"]

_METHODS = {"__init__", "move", "firstmove", "allocation", "loadout"}
_move_time = 0.1  # arena.testing may set another
_deadline = 0.0
_call = object()  # the frame of the Player's method to which that belongs


def time_left() -> float:
    """The seconds that this call may still take without being late. In a unit test, each call has 0.1."""
    global _call, _deadline
    frames = [frame for frame, _ in walk_stack(sys._getframe()) if frame.f_code.co_name in _METHODS]
    # The outermost method of the Player that is at work.
    own = [frame for frame in frames if type(frame.f_locals.get("self")).__name__ == "Player"] or frames
    if (call := own[-1] if own else None) is not _call:
        _call, _deadline = call, monotonic() + _move_time
    return max(0.0, _deadline - monotonic())


def game_time_left() -> float:
    """The seconds that are left for all the bot's moves in this game. Without such a limit, it is 24 hours."""
    return 24 * 3600.0
