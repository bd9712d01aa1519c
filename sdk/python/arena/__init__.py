"""The rules of the arena's games, for bots in Python. A bot need not import this."""

import sys
from time import monotonic
from traceback import walk_stack
from types import FrameType

from . import cakes, castles, rpg
from .position import IllegalMove, Position

__all__ = ["IllegalMove", "Position", "cakes", "castles", "game_time_left", "rpg", "time_left"]

_deadline = 0.0
_call: object = None  # to which that belongs: a frame, or an arena.testing.Game while it calls a player


def _call_in_progress() -> FrameType:
    """The outermost method of a Player; or else the outermost function in the file that asks for the time."""
    frames = [frame for frame, _ in walk_stack(sys._getframe(2))]
    classes = [type(frame.f_locals.get("self")).__mro__ for frame in frames]
    of_player = [frame for frame, bases in zip(frames, classes) if any(base.__name__ == "Player" for base in bases)]
    of_file = [one for one in frames if one.f_globals is frames[0].f_globals and one.f_code.co_name != "<module>"]
    return (of_player or of_file or frames[:1])[-1]


def time_left() -> float:
    """The seconds that this call may still take without being late. In a unit test, each call has 0.1."""
    global _call, _deadline
    if (_call is None or isinstance(_call, FrameType)) and (call := _call_in_progress()) is not _call:
        _call, _deadline = call, monotonic() + 0.1
    return max(0.0, _deadline - monotonic())


def game_time_left() -> float:
    """The seconds that are left for all the bot's moves in this game. Without such a limit, it is 24 hours."""
    return 24 * 3600.0
