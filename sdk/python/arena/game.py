"""What the game.py of a game in Python is given. It need not import this, unless for type hints.

A game.py imports its Position from NAME.py, and has

    def openings(rules: RuleReader) -> list[Opening]

In a game of turns an opening is a Position, and that is all. Any other game adds

    def referee(opening, table: GameTable) -> list[float]      a score for each seat
    players = 3              or range(2, 5); by default 2
    rank_by = "points"       by default "wins": the highest score wins
    worst_score = -99        for a fault; by default 0

Optional: `def describe(opening) -> str`, and `def checks() -> list[GameCheck]`. All these run in several processes,
and again for each replay, so they must keep no state of their own.
"""

from random import Random
from typing import Annotated, Any, Callable, Generic, Iterable, NamedTuple, NoReturn, Sequence, TypeVar

# As in <arena/game_abi.h>. Those up to ASK get a reply.
GIVE, FAIL, NUMBER, NUMBERS, FLAG, CHOICE, TEXTS, REFUSE, ASK, TELL, CONFIDE, REMARK, SHOW = range(13)

# A field that is an `int` holds 32 bits.
Int64 = Annotated[int, "int64"]
UInt64 = Annotated[int, "uint64"]

Position = TypeVar("Position")
Move = TypeVar("Move")


class Stop(BaseException):
    """Unwinds a game's function when the arena wants no more of it."""


class RuleReader:
    """The `rules` of a config or rubric. A wrong value, or a key that is never read, is refused with its line."""

    def __init__(self, request: Callable[[int, int, list[int], list[str]], Any], seed: int) -> None:
        self._request = request
        self.random = Random(seed)  # for openings that are drawn from the seed of the config or rubric

    def number(self, key: str, default: int, least: int, most: int) -> int:
        return int(self._request(NUMBER, 0, [least, most, default], [key])[0][0])

    def numbers(self, key: str, defaults: Iterable[int], least: int, most: int) -> list[int]:
        """Written as 12, [12, 13] or {from: 1, to: 40}."""
        return list(self._request(NUMBERS, 0, [least, most, *defaults], [key])[0])

    def flag(self, key: str, default: bool) -> bool:
        return bool(self._request(FLAG, 0, [default], [key])[0][0])

    def choice(self, key: str, choices: Sequence[str]) -> str:
        """The first is the default."""
        return choices[int(self._request(CHOICE, 0, [], [key, *choices])[0][0])]

    def texts(self, key: str, defaults: Iterable[str]) -> list[str]:
        """Written as one text, or a list."""
        return list(self._request(TEXTS, 0, [], [key, *defaults])[1])

    def refuse(self, key: str, why: str) -> NoReturn:
        """For values that do not go together: refuse("in_a_row", "is longer than the board")."""
        self._request(REFUSE, 0, [], [key, why])
        raise Stop()


class GameTable(Generic[Position, Move]):
    """What a referee plays at. When a bot faults, the arena moves for it, or ends the game: each move is legal."""

    def __init__(self, ask: Callable[[int, Position], Move], tell: Callable[[int, int, Iterable[str]], None], seed: int,
                 players: int) -> None:
        self._ask, self._tell = ask, tell
        self.players = players
        self.random = Random(seed)  # the game's only source of chance

    def ask(self, seat: int, position: Position) -> Move:
        """The seat learns this position, and nothing else. Seats count from 0."""
        return self._ask(seat, position)

    def ask_all(self, positions: Iterable[Position]) -> list[Move]:
        """Simultaneous moves, from a position for each seat. If both of two seats fault, both lose."""
        given, moves = list(positions), []
        if len(given) != self.players:
            raise ValueError(f"ask_all() needs {self.players} positions, one for each seat, but has {len(given)}")
        for seat, position in enumerate(given):
            try:
                moves.append(self._ask(seat, position))
            except Stop:
                pass
        if len(moves) < self.players:
            raise Stop()
        return moves

    def ask_both(self, of_seat_0: Position, of_seat_1: Position) -> list[Move]:
        return self.ask_all([of_seat_0, of_seat_1])

    def tell(self, seat: int, sentence: str) -> None:
        """For the story of the game, which bots never hear. The seat's name goes before it: "bid 3."."""
        self._tell(TELL, seat, (sentence,))

    def confide(self, seat: int, sentence: str) -> None:
        """As tell, but `arena play` keeps it from a person in another seat."""
        self._tell(CONFIDE, seat, (sentence,))

    def remark(self, sentence: str) -> None:
        self._tell(REMARK, 0, (sentence,))

    def show(self, rows: Iterable[str]) -> None:
        """A board to go with the next sentence."""
        self._tell(SHOW, 0, rows)


class GameCheck(NamedTuple):
    """For rubrics: the bot plays against `opponent`, and passes if none of its moves meets an objection."""

    name: str
    objection: Callable[[Any, Any], str | None]  # given a position and the move: what is wrong with it, if anything
    opponent: Callable[[Any, Random], Any] | None = None  # given a position: its move; by default a random one
