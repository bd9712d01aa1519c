"""The rules of the arena's games, for bots in Python. A bot need not import this."""

from typing import TYPE_CHECKING, Any, Literal

from . import cakes, castles, rpg

__all__ = ["Position", "cakes", "castles", "game_time_left", "rpg", "time_left"]


def time_left() -> float:
    """The seconds that this call may still take without being late. It is 0 outside the arena, which replaces this."""
    return 0.0


def game_time_left() -> float:
    """The seconds that are left for all the bot's moves in this game. Without such a limit, it is 24 hours."""
    return 24 * 3600.0


class Position:
    """What `move` is given in any game but cakes, castles and RPG.

    It has the fields of the Position in the game's header: a struct is a named tuple, a vector a tuple,
    and an enumeration its name. It cannot be changed, and can be a key of a dict.
    """

    __slots__ = ()

    if TYPE_CHECKING:  # the game itself supplies these

        def __getattr__(self, field: str) -> Any: ...

        def moves(self) -> list[Any]:
            """The legal moves. A game of turns is over when there are none."""

        def after(self, move: Any) -> "Position":
            """In a game of turns, the position after a legal move."""

        def outcome(self) -> Literal["win", "loss", "tie"] | None:
            """In a game of turns that is over, how it ended for the side to move."""

        def mover(self) -> int | None:
            """Whose turn it is, in a game where a side may move twice running."""

        def look(self) -> str | list[str]:
            """A sentence, or the rows of a board."""

        def why_illegal(self, move: Any) -> str:
            """In a game with too many moves to list: why this one is refused, or "" if it is legal."""

        def random_move(self) -> Any:
            """Any legal move."""
