"""Hands this process to the host, which calls back for each step of a bot's life."""

import ctypes
import gc
import os
import sys
from typing import Any

from . import chance, faults, imports, loading, native, packages, surroundings
from .games import Game, WrongType, plain

BEGIN = -1
GAMES_WATCHED_FOR_CHANCE = 64  # it takes as long as a short game, and in more games chance would show by itself


class Session:
    game: Game

    def __init__(self) -> None:
        self.mailbox = native.Mailbox()
        self.hooks = native.Hooks(native.Load(self.load), native.Step(self.step), mailbox=self.mailbox.address)
        self.player: Any = None
        self.games = 0

    def load(self, file: bytes, debug_input: int) -> None:
        try:
            if packages.named:
                os.environ.update(packages.ONE_THREAD)  # for the libraries that are still to be loaded
            if debug_input >= 0:
                surroundings.stop_at_breakpoints(debug_input)
            chance.is_loading = True
            player_class, self.game = loading.load(os.fsdecode(file))
            chance.is_loading = False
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
                chance.seed_all(self.hooks.seed)
                opening = mailbox.read()[0]
                self.game.begin(opening)
                self.player = self.construct(opening)
            else:
                self.player = None
                self.games += 1
                if self.games <= GAMES_WATCHED_FOR_CHANCE and chance.was_left_alone(self.hooks.seed):
                    mailbox.write([1], [])
        except BaseException as error:
            faults.end_with(error)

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
