"""What a bot is shown in any game but cakes, castles and RPG."""

import random
from typing import TYPE_CHECKING, Any, Literal

from .structs import Struct


class IllegalMove(ValueError):
    """A move that the rules do not allow."""


class Position(Struct):
    """It has the fields of the Position in the game's header, and the helpers that the header offers.

    A struct is a named tuple, a vector a tuple, and an enumeration its name. A position cannot be changed, and can
    be a key of a dict. `position._replace(field=value)` makes one that differs.
    """

    __slots__ = ()

    # The game supplies the fields, and the functions whose names begin with _. One that it lacks is None.
    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Any: ...

    def moves(self) -> list[Any]:
        """The legal moves. A game of turns is over when there are none."""
        moves: list[Any] = (self._moves or lacks(self, "moves"))(self)
        return moves

    def after(self, move: Any) -> "Position":
        """The position after a move. Raises IllegalMove if the move is not legal."""
        following: Position | None = (self._after or lacks(self, "after"))(self, move)
        if following is None:
            raise IllegalMove(f"{move!r} is not legal here{objection(self, move)}")
        return following

    def outcome(self) -> Literal["win", "loss", "tie"] | None:
        """In a game of turns that is over, how it ended for the side to move."""
        ending: int | None = (self._outcome or lacks(self, "outcome"))(self)
        return None if ending is None else OUTCOMES[ending]

    def mover(self) -> int | None:
        """Whose turn it is, in a game where a side may move twice running."""
        return int(self._mover(self)) if self._mover else None

    def look(self) -> str | list[str]:
        """A sentence, or the rows of a board."""
        seen: str | list[str] = (self._look or lacks(self, "look"))(self)
        return seen

    def why_illegal(self, move: Any) -> str:
        """In a game with too many moves to list: why this one is refused, or "" if it is legal."""
        return str((self._why_illegal or lacks(self, "why_illegal"))(self, move))

    def random_move(self) -> Any:
        """Any legal move."""
        return random.choice(self.moves()) if self._moves else self._random_move(self, random.getrandbits(64))


RULES = ("moves", "after", "outcome", "mover", "look", "why_illegal", "random_move")
OUTCOMES: tuple[Literal["win", "loss", "tie"], ...] = ("tie", "win", "loss")


def lacks(position: Position, method: str) -> Any:
    raise AttributeError(f"a position of {position._key[0]} has no {method}()")


def objection(position: Position, move: Any) -> str:
    if not position._moves:
        return ": " + position.why_illegal(move)
    moves = [tuple(legal) if isinstance(legal, tuple) else legal for legal in position.moves()]
    more = f", and {len(moves) - 10} more" if len(moves) > 10 else ""
    return f". Legal moves: {', '.join(map(repr, moves[:10]))}{more}" if moves else ", as no move is"
