"""Hands this process to the host, which calls back for each step of a bot's life."""

import ctypes
import gc
import os
import random
import sys
from typing import Any

from . import faults, imports, loading, native, packages, surroundings
from .games import Game, WrongType, plain

BEGIN = -1
GAMES_WATCHED_FOR_CHANCE = 64  # it takes as long as a short game, and in more games chance would show by itself
seed_plainly = random.seed  # before it is replaced for the bot


class Session:
    game: Game

    def __init__(self) -> None:
        self.mailbox = native.Mailbox()
        self.hooks = native.Hooks(native.Load(self.load), native.Step(self.step), mailbox=self.mailbox.address)
        self.player: Any = None
        self.games = 0
        self.generators = [(seed_plainly, random.random), *packages.generators]

    def load(self, file: bytes, debug_input: int) -> None:
        try:
            if packages.named:
                os.environ.update(packages.ONE_THREAD)  # for the libraries that are still to be loaded
            if debug_input >= 0:
                surroundings.stop_at_breakpoints(debug_input)
            player_class, self.game = loading.load(os.fsdecode(file))
            self.method_names = list(self.game.methods)
            self.construct = loading.constructor_of(player_class, self.game)
            self.hooks.game = self.game.name.encode(errors="replace")
        except BaseException as error:
            faults.end_with(error, loading=True)

    def step(self, method: int) -> None:
        try:
            mailbox = self.mailbox
            if method >= 0:
                value = getattr(self.player, self.method_names[method])(*self.game.arguments(mailbox))
                # The commonest answer is spared the general way, which would cost as much as the rest of the call.
                if type(value) is int and method == self.game.answered_by_a_number and 0 <= value < 2**31:
                    mailbox.numbers[0], mailbox.sizes[0], mailbox.sizes[1] = value, 1, 0
                else:
                    self.answer(method, value)
            elif method == BEGIN:
                self.seed_generators()
                opening = mailbox.read()[0]
                self.game.begin(opening)
                self.player = self.construct(opening)
            else:
                self.player = None
                self.games += 1
                if self.games <= GAMES_WATCHED_FOR_CHANCE and self.has_left_chance_alone():
                    mailbox.write([1], [])
        except BaseException as error:
            faults.end_with(error)

    def seed_generators(self) -> None:
        for seed, _ in self.generators:
            seed(self.hooks.seed)

    def has_left_chance_alone(self) -> bool:
        following = [draw() for _, draw in self.generators]
        self.seed_generators()
        return following == [draw() for _, draw in self.generators]

    def answer(self, method: int, value: object) -> None:
        if packages.named:
            value = plain(value)
        try:
            if not self.mailbox.write(*self.game.answer(method, value)):
                raise faults.Fault("illegal_move", "gave an answer far longer than any legal one.")
        except WrongType as wrong:
            wrong.refuse(value)


def serve() -> int:
    packages.load()
    surroundings.prepare()
    imports.install()
    session = Session()
    words = [os.fsencode(word) for word in sys.argv]
    sys.argv[:] = ["bot"]
    gc.freeze()  # so that no forked bot copies the host's pages just to scan them
    argv = (ctypes.c_char_p * (len(words) + 1))(*words)
    return int(native.library.arena_python_main(ctypes.byref(session.hooks), len(words), argv))
