"""Finds the parts of a game in its game.py, and makes the functions of <arena/game_abi.h> from them."""

import os
import random
import sys
from importlib import import_module
from numbers import Real
from typing import Any, Callable, Iterable

from arena.game import ASK, GIVE, GameCheck, GameTable, RuleReader

from .. import native
from ..shapes import NOTHING, SIMPLE, STRUCT, Shape, Wire, list_of
from . import openings
from .annotations import Mistake, types_of
from .link import Link

OUTCOMES = {"win": 1, "tie": 0, "loss": -1}
NUMBERS, TEXTS = list_of(SIMPLE["int"]), list_of(SIMPLE["text"])
read_numbers, read_texts, read_seed = map(native.reader, (NUMBERS, TEXTS, SIMPLE["uint64"]))
write_numbers, write_texts, write_text = map(native.writer, (NUMBERS, TEXTS, SIMPLE["text"]))
write_scores = native.writer(list_of(SIMPLE["double"], "a list with a score for each seat"))
write_axes = native.writer(Shape(STRUCT, "the names of the columns, and of the rows", (TEXTS, TEXTS), 2))
write_scoring = native.writer(Shape(STRUCT, "", tuple(SIMPLE[kind] for kind in ("int", "int", "text", "double")), 4))


def own_modules() -> list[Any]:
    return [one for one in sys.modules.copy().values() if str(vars(one).get("__file__")).startswith(os.getcwd() + "/")]


def find_position(game: Any) -> Any:
    found = [vars(module)["Position"] for module in (game, *own_modules()) if "Position" in vars(module)]
    if not found or found[0].__module__ == "game":
        raise Mistake("must import its Position from a file of its own, NAME.py, which students get")
    position, file = found[0], found[0].__module__
    if getattr(position, "game", file) != file:
        raise Mistake(f"is named {position.game}, so its Position must be in {position.game}.py, not in {file}.py")
    return position


def outcome_number(outcome: Any) -> int:
    if not isinstance(outcome, str) or outcome not in OUTCOMES:
        raise Mistake(f'gave the outcome {outcome!r}, but that must be "win", "loss" or "tie"')
    return OUTCOMES[outcome]


def fewest_and_most(players: Any) -> tuple[int, int]:
    counts = sorted(players) if isinstance(players, (range, list, tuple, set)) else [players]
    if set(map(type, counts)) != {int} or counts != list(range(counts[0], counts[-1] + 1)):
        raise Mistake(f"has players = {players!r}, but that must be a number, or a range such as range(2, 5)")
    return counts[0], counts[-1]


def checks_of(game: Any) -> list[GameCheck]:
    checks = getattr(game, "checks", [])
    checks = checks() if callable(checks) else checks
    if not isinstance(checks, (list, tuple)) or not all(isinstance(check, (list, tuple)) for check in checks):
        raise Mistake("has `checks` in game.py, which must be a function that returns a list of (name, objection)")
    return [GameCheck(*check) for check in checks]


class Definition:
    """Each public method is one of the game's functions."""

    def __init__(self, link: Link | None = None) -> None:
        self._link: Any = link
        self._game: Any = import_module("game")
        self._class = find_position(self._game)
        self._position, self._move = types_of(self._class)
        self._read_position, self._read_move = native.reader(self._position.shape), native.reader(self._move.shape)
        self._write_position, self._write_move = native.writer(self._position.shape), native.writer(self._move.shape)
        self._has_referee = hasattr(self._game, "referee")
        self._checks = checks_of(self._game)
        self._players = fewest_and_most(getattr(self._game, "players", 2))
        self._names = self._find_functions()

    def _find_functions(self) -> list[str]:
        methods = {name for name in ("moves", "after", "outcome", "why_illegal", "random_move", "look", "axes", "text")
                   if callable(getattr(self._class, name, None))}
        if self._has_referee and "moves" not in methods and not {"why_illegal", "random_move"} <= methods:
            raise Mistake("needs Position.moves(), or else both why_illegal(move) and random_move(random)")
        if not self._has_referee:
            if lacking := [name for name in ("moves", "after", "outcome") if name not in methods]:
                raise Mistake(f"has no referee in game.py, so its Position needs {lacking[0]}()")
            if not hasattr(self._game, "openings"):
                raise Mistake("needs openings(rules) in game.py, which gives the positions that games start from")
            if hasattr(self._game, "rank_by") or self._players != (2, 2):
                raise Mistake("needs a referee, as it has rank_by, or other than two players")
        names = [*methods - {"after", "outcome"}, "openings"]
        names += ["referee", "scoring"] if self._has_referee else ["state", "after", "turn"]
        names += ["describe"] if hasattr(self._game, "describe") else []
        return names + (["checks", "objection", "opponent"] if self._checks else [])

    def _give(self, wire: Wire) -> None:
        self._link.send(GIVE, 0, wire)

    def _request(self, kind: int, side: int, numbers: Iterable[int], texts: Iterable[str]) -> tuple[Any, Any]:
        self._link.send(kind, side, (write_numbers(numbers)[0], write_texts(texts)[1]))
        reply = self._link.await_reply() if kind <= ASK else NOTHING
        return read_numbers((reply[0], b"")), read_texts((b"", reply[1]))

    def _ask(self, seat: int, position: Any) -> Any:
        self._link.send(ASK, seat, self._write_position(position))
        return self._read_move(self._link.await_reply())

    def _tell(self, kind: int, seat: int, texts: Iterable[str]) -> None:
        self._link.send(kind, seat, write_texts(texts))

    def _read_opening(self, wire: Wire) -> Any:
        return openings.read(read_texts(wire)[0]) if self._has_referee else self._read_position(wire)

    def _openings_under(self, request: Callable[..., Any], seed: int) -> list[Wire]:
        given = self._game.openings(RuleReader(request, seed)) if hasattr(self._game, "openings") else [None]
        if isinstance(given, (str, dict, self._class)) or not hasattr(given, "__iter__"):
            raise Mistake("gave no list from openings(). Put even a single opening in one")
        return [write_text(openings.write(one)) if self._has_referee else self._write_position(one) for one in given]

    def openings(self, seed: Wire) -> None:
        for opening in self._openings_under(self._request, read_seed(seed)):
            self._give(opening)

    def scoring(self) -> None:
        rest = getattr(self._game, "rank_by", ""), getattr(self._game, "worst_score", 0)
        self._give(write_scoring((*self._players, *rest)))

    def referee(self, opening: Wire, seed: Wire, players: Wire) -> None:
        table: GameTable[Any, Any] = GameTable(self._ask, self._tell, read_seed(seed), read_numbers(players)[0])
        scores = self._game.referee(self._read_opening(opening), table)
        if isinstance(scores, str) and table.players == 2:
            scores = [(1 + way * outcome_number(scores)) / 2 for way in (1, -1)]
        if scores is None:
            raise Mistake("returned nothing, rather than a list with a score for each seat")
        self._give(write_scores([scores] if isinstance(scores, Real) else scores))

    def describe(self, opening: Wire) -> None:
        self._give(write_text(self._game.describe(self._read_opening(opening))))

    def moves(self, position: Wire) -> None:
        for move in self._read_position(position).moves():
            self._link.send(GIVE, 0, self._write_move(move))

    def _give_state(self, position: Any, moves: Iterable[Any]) -> None:
        is_over = not any(True for _ in moves)
        mover = getattr(position, "mover", -1)
        mover = mover() if callable(mover) else mover
        self._give(write_numbers((is_over, outcome_number(position.outcome()) if is_over else 0, mover)))

    def _give_after(self, position: Wire, move: Wire) -> Any:
        following = self._read_position(position).after(self._read_move(move))
        self._give(self._write_position(following))
        return following

    def state(self, position: Wire) -> None:
        now = self._read_position(position)
        self._give_state(now, now.moves())

    def after(self, position: Wire, move: Wire) -> None:
        following = self._give_after(position, move)
        self._give_state(following, following.moves())

    def turn(self, position: Wire, move: Wire) -> None:
        following = self._give_after(position, move)
        moves = list(following.moves())
        self._give_state(following, moves)
        for legal in moves:
            self._link.send(GIVE, 0, self._write_move(legal))

    def why_illegal(self, position: Wire, move: Wire) -> None:
        try:
            played = self._read_move(move)
            is_a_move = self._write_move(played) == move
        except Exception:  # a bot may send anything, and a dataclass may refuse it
            is_a_move = False
        why = self._read_position(position).why_illegal(played) if is_a_move else "it is not a move at all"
        self._give(write_text(why or ""))

    def random_move(self, position: Wire, seed: Wire) -> None:
        self._give(self._write_move(self._read_position(position).random_move(random.Random(read_seed(seed)))))

    def look(self, position: Wire) -> None:
        seen = self._read_position(position).look()
        is_grid = not isinstance(seen, str)
        self._give((write_numbers([is_grid])[0], write_texts(seen if is_grid else [seen])[1]))

    def axes(self, position: Wire) -> None:
        self._give(write_axes([list(map(str, names)) for names in self._read_position(position).axes()]))

    def text(self, position: Wire, move: Wire) -> None:
        self._give(write_text(self._read_position(position).text(self._read_move(move))))

    def checks(self) -> None:
        for check in self._checks:
            self._give(write_text(check.name))

    def objection(self, position: Wire, move: Wire, check: Wire) -> None:
        objection = self._checks[read_numbers(check)[0]].objection
        self._give(write_text(objection(self._read_position(position), self._read_move(move)) or ""))

    def opponent(self, position: Wire, seed: Wire, check: Wire) -> None:
        if opponent := self._checks[read_numbers(check)[0]].opponent:
            self._give(self._write_move(opponent(self._read_position(position), random.Random(read_seed(seed)))))
