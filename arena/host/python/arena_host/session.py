"""Hands this process to the host, which calls back for each step of a bot's life."""

import gc
import os
import sys
from typing import Any

from . import chance, faults, imports, loading, native, packages, surroundings
from .games import NUMBERS, Game, read_numbers
from .shapes import NOTHING, Wire, WrongType

GAMES_WATCHED_FOR_CHANCE = 64  # it takes as long as a short game, and in more games chance would show by itself
LEFT_CHANCE_ALONE = native.writer(NUMBERS)([1])


class Session:
    game: Game
    player: Any = None
    games = 0
    own_files = imports.own_files  # in which the host looks for the line of a fault

    def load(self, file: bytes, debug_input: int) -> bytes:
        """Gives the name of the bot's game."""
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
            return self.game.name.encode(errors="replace")
        except BaseException as error:
            faults.end_with(error, loading=True)

    def begin(self, seed: int, given: Wire) -> Wire:
        try:
            self.seed = seed
            chance.seed_all(seed)
            opening = read_numbers(given)
            self.game.begin(opening)
            self.player = self.construct(opening)
            return NOTHING
        except BaseException as error:
            faults.end_with(error)

    def call(self, method: int, given: Wire) -> Wire:
        try:
            answer = getattr(self.player, self.method_names[method])(*self.game.arguments(given))
            try:
                return self.game.answers[method](answer)
            except WrongType as wrong:
                raise faults.Fault("illegal_move", wrong.about_answer(answer) + self.game.advice_on_answers)
        except BaseException as error:
            faults.end_with(error)

    def end(self) -> Wire:
        try:
            self.player = None
            self.games += 1
            is_watched = self.games <= GAMES_WATCHED_FOR_CHANCE
            return LEFT_CHANCE_ALONE if is_watched and chance.was_left_alone(self.seed) else NOTHING
        except BaseException as error:
            faults.end_with(error)


def serve() -> int:
    packages.load()
    surroundings.prepare()
    imports.install()
    words = tuple(map(os.fsencode, sys.argv))
    sys.argv[:] = ["bot"]
    gc.freeze()  # so that no forked bot copies the host's pages just to scan them
    return native.serve(Session(), words)
