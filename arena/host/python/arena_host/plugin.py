"""Any other game, from the library of its rules: that describes its types, and answers a bot that looks ahead."""

import ctypes
import json
import random
from typing import Any

import arena

from . import native
from .codec import Codec, codec_for
from .games import Game
from .native import Wire


def decoded(codec: Codec, wire: Wire) -> Any:
    return codec.read(wire[0][::-1], wire[1][::-1])


def encoded(codec: Codec, value: Any) -> Wire:
    wire: Wire = ([], [])
    codec.write(value, *wire)
    return wire


class Plugin(Game):
    methods = {"move": "position"}

    def __init__(self, name: str, library: str | None) -> None:
        """Without its library, it can only be named."""
        self.name = name
        if library is None:
            return
        find_descriptor = ctypes.PyDLL(library).arena_game
        find_descriptor.restype = ctypes.POINTER(native.GameDescriptor)
        descriptor = find_descriptor().contents
        names = ("moves", "after", "state", "look", "why_illegal", "random_move")
        self.functions = {function: descriptor.find(function.encode()) for function in names}
        types = json.loads(descriptor.types)
        self.position = codec_for(types["position"], "Position", base=self.position_class())
        self.move = codec_for(types["move"], "Move")
        self.answered_by_a_number = 0 if types["move"] == "int" else None
        self.seed = codec_for("uint64", "Seed")
        self.asked = (native.Outgoing * 2)()
        self.slots = list(self.asked)
        self.results = ctypes.POINTER(native.Message)()

    def ask(self, function: str, position: Any, *more: Wire) -> list[Wire]:
        if not self.functions[function]:
            raise AttributeError(f"a position of {self.name} has no {'outcome' if function == 'state' else function}()")
        for slot, wire in zip(self.slots, (encoded(self.position, position), *more)):
            slot.write(*wire)
        count = native.library.arena_python_ask(self.functions[function], self.asked, ctypes.byref(self.results))
        given = [self.results[place].read() for place in range(abs(count))]
        if count < 0:
            raise ValueError(f"the game's {function}() {given[-1][1][0]}")
        return given

    def position_class(self) -> type:
        game = self

        class Position(arena.Position):
            __slots__ = ()

            def moves(self) -> list[Any]:
                return [decoded(game.move, wire) for wire in game.ask("moves", self)]

            def after(self, move: Any) -> Any:
                return decoded(game.position, game.ask("after", self, encoded(game.move, move))[0])

            def outcome(self) -> Any:
                is_over, outcome, _ = game.ask("state", self)[0][0]
                return ("tie", "win", "loss")[outcome] if is_over else None

            def mover(self) -> int | None:
                mover = game.ask("state", self)[0][0][2]
                return mover if mover >= 0 else None

            def look(self) -> str | list[str]:
                (is_grid,), texts = game.ask("look", self)[0]
                return texts if is_grid else texts[0]

            def why_illegal(self, move: Any) -> str:
                return game.ask("why_illegal", self, encoded(game.move, move))[0][1][0]

            def random_move(self) -> Any:
                if game.functions["moves"]:
                    return random.choice(self.moves())
                return decoded(game.move, game.ask("random_move", self, encoded(game.seed, random.getrandbits(64)))[0])

        return Position

    def arguments(self, mailbox: native.Mailbox) -> list[Any]:
        return [decoded(self.position, mailbox.read())]

    def answer(self, method: int, value: Any) -> Wire:
        return encoded(self.move, value)
