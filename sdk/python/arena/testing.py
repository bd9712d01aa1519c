"""Positions and whole games, for unit tests and for training. The arena referees, and your Players run here."""

import json
import os
import random
import subprocess
import sys
import time
from array import array
from copy import copy
from pathlib import Path
from typing import Any, Literal, NamedTuple, Sequence

import arena

ROOT = Path(__file__).resolve().parents[4]  # of the arena's installation
sys.path.append(str(ROOT / "libexec/arena/python"))

from arena_host import games, native, plugin  # noqa: E402
from arena_host.python_games.rules import PythonGame  # noqa: E402
from arena_host.shapes import Wire  # noqa: E402


class ArenaError(Exception):
    """The arena refused, as for an unknown game or a wrong rule, or a bot that it ran has faulted."""


class Result(NamedTuple):
    outcomes: list[Literal["win", "loss", "tie"]]  # for each player
    scores: list[float]  # likewise
    story: str


def wire_of(message: dict[str, list[int]]) -> Wire:
    return array("i", message["numbers"]).tobytes(), bytes(message["texts"])


def json_of(wire: Wire) -> str:
    return json.dumps({"numbers": array("i", wire[0]).tolist(), "texts": list(wire[1])})


class Game:
    """`name` is a bundled game, or the path of a game's folder. `rules` and `limits` are as in a config."""

    Position: Any  # the game's classes, unless it is cakes, castles or RPG
    Move: Any
    openings: list[arena.Position]  # of a game of turns

    def __init__(self, name: str | Path, rules: dict[str, Any] | None = None,
                 limits: dict[str, Any] | None = None) -> None:
        sections = {"--rules": rules, "--limits": limits}
        self._words = [f"{flag}={json.dumps(value)}" for flag, value in sections.items() if value]
        self._words += ["--", os.fspath(name)]
        facts = self._converse([])
        self._move_time = facts["seconds"]
        self._view: Any = games.OWN_GAMES.get(facts["name"])
        if "library" in facts:
            self._view = plugin.Plugin(facts["name"], facts["library"])
        if "folder" in facts:
            self._view = PythonGame(facts["name"], facts["folder"])
        if hasattr(self._view, "position"):
            self.Position, self.Move = self._view.position.made, self._view.move.made
        self.openings = [self._view.arguments(wire_of(opening))[0] for opening in facts["openings"]]

    def play(self, *players: Any, start: arena.Position | None = None) -> Result:
        """Each is a new Player, or a bot as a command names it, such as "builtin:random". The first begins.

        Your Players have no sandbox and no time-outs. Their exceptions reach you, and so does an IllegalMove.
        """
        if not players or any(isinstance(player, type) for player in players):
            raise TypeError("play() takes a player for each side, such as Player() or 'builtin:random'")
        if start is not None and not self.openings:
            raise TypeError("only a game of turns can start from a position")
        ending = self._converse(players, random.choice(self.openings) if start is None and self.openings else start)
        if "objection" in ending:
            raise arena.IllegalMove(ending["objection"])
        return Result(ending["outcomes"], ending["scores"], ending["story"])

    def _converse(self, players: Sequence[Any], start: Any = None) -> Any:
        """Answers the arena's calls, and gives its last word."""
        seats = [os.fspath(player) if isinstance(player, (str, Path)) else "" for player in players]
        lines = [] if start is None else [json_of(native.writer(self._view.position)(start)) + "\n"]
        options = [f"--seed={random.getrandbits(63)}", *["--start"] * len(lines)]
        command = [str(ROOT / "bin/arena"), "referee", *options, *self._words, *seats]
        views: dict[int, games.Game] = {}
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as referee:
            assert referee.stdin and referee.stdout
            referee.stdin.writelines(lines)
            referee.stdin.flush()
            for event in map(json.loads, referee.stdout):
                if "error" in event:
                    raise ArenaError(event["error"])
                if "seat" not in event:
                    return event
                seat, given = event["seat"], wire_of(event["given"])
                if "method" in event:
                    answer = self._call(players[seat], views[seat], event["method"], given)
                    print(json_of(answer), file=referee.stdin, flush=True)
                else:
                    views[seat] = copy(self._view)
                    views[seat].begin(games.read_numbers(given))
        raise ArenaError(f"the arena ended with status {referee.returncode}")

    def _call(self, player: Any, view: games.Game, method: int, given: Wire) -> Wire:
        arena._call, arena._deadline = self, time.monotonic() + self._move_time
        try:
            return view.answers[method](getattr(player, list(view.methods)[method])(*view.arguments(given)))
        finally:
            arena._call = None
