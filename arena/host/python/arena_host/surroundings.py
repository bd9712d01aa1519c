"""What a bot finds around it: its streams, its chance, and the modules that are ready for it."""

import builtins
import faulthandler
import io
import os
import pwd
import random
import sys
import time
from functools import partial
from types import ModuleType
from typing import Any, Callable, NoReturn

import arena.game  # which the rules of a game in Python may import

from . import chance, native
from .faults import NoInput
from .imports import own_files, without_top

# Imported once in the warm host, so that no bot pays for them.
USUAL_MODULES = ("bisect", "collections", "copy", "dataclasses", "functools", "heapq", "itertools", "math", "time")
PYTHONS_FOLDERS = (sys.base_prefix + "/", os.path.dirname(os.path.dirname(sys.executable)) + "/lib/")
builtin_open = open


class Stream(io.RawIOBase):
    def __init__(self, name: str, descriptor: int) -> None:
        self.name, self.descriptor = name, descriptor

    def fileno(self) -> int:
        return self.descriptor


class Output(Stream):
    mode = "wb"

    @property
    def raw(self) -> "Output":
        """It stands where a buffer would, as the host has one."""
        return self

    def writable(self) -> bool:
        return True

    def write(self, given: Any) -> int:
        data = bytes(given)
        native.print(data)
        return len(data)


class Input(Stream):
    mode = "rb"
    was_asked = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> NoReturn:
        if self.was_asked:  # so the bot has caught the error
            native.note_input()
        self.was_asked = True
        raise NoInput("a bot has no input")


def replace_streams() -> None:
    """Each is a stream of its own, as a bot may wrap, detach or close one."""
    streams: dict[str, Any] = {
        "stdin": io.BufferedReader(Input("<stdin>", 0)),
        "stdout": Output("<stdout>", 1),
        "stderr": Output("<stderr>", 2),
    }
    for name, stream in streams.items():
        text = io.TextIOWrapper(stream, encoding="utf-8", errors="backslashreplace", write_through=True)
        setattr(sys, name, text)
        setattr(sys, f"__{name}__", text)


def allow_boilerplate() -> None:
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    # It would start a thread.
    setattr(faulthandler, "dump_traceback_later", lambda *_, **__: None)
    # For a log in the home folder. The real list of users is out of a bot's reach.
    setattr(pwd, "getpwuid", lambda user: pwd.struct_passwd(("bot", "x", user, user, "", "/", "")))


def stand_in_for_testing() -> None:
    """A bot's file may import it, for the tests at its end."""

    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise RuntimeError('arena.testing works only outside the arena. Use it under `if __name__ == "__main__":`.')

    testing = sys.modules["arena.testing"] = ModuleType("arena.testing")
    vars(testing).update(Game=refuse, Result=refuse, ArenaError=RuntimeError)
    setattr(arena, "testing", testing)


def looking_with(function: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    try:
        return function(*arguments, **named)
    except (FileNotFoundError, PermissionError) as error:
        name = without_top(os.fsdecode(error.filename)) if isinstance(error.filename, (str, bytes, os.PathLike)) else ""
        # Python looks for sources to quote, and a bot for the folder of its log.
        is_wanted = function is builtin_open or "." in os.path.basename(name)
        if name and is_wanted and not name.endswith((".py", ">")) and not name.startswith(PYTHONS_FOLDERS):
            native.note_missed_file(os.fsencode(name))
        raise


def notice_missed_files() -> None:
    """So that a file that was left behind is named, even if the bot does without it."""
    for module, name in ((builtins, "open"), (io, "open"), (os, "stat"), (os, "listdir"), (os, "scandir")):
        setattr(module, name, partial(looking_with, getattr(module, name)))


def is_the_time(seed: object) -> bool:
    """In seconds, or in thousandths, millionths or billionths of one."""
    if not isinstance(seed, (int, float)) or not 1e9 < seed < 1e20:
        return False
    return any(abs(seed / unit - time.time()) < 60 for unit in (1, 1e3, 1e6, 1e9))


def seed_from_the_game() -> None:
    """Makes random.Random() and random.seed() take the game's chance rather than the system's."""
    usual_seed = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if is_the_time(a):
            native.note_clock_seed()
        if a is None and self is not getattr(random, "_inst"):
            chance.adopt(partial(usual_seed, self), self.random)
        usual_seed(self, random.getrandbits(64) if a is None else a, version)

    setattr(random.Random, "seed", seed)
    random.seed = getattr(random, "_inst").seed
    random.seed(0)  # for what a bot draws while it loads


def prepare() -> None:
    for name in USUAL_MODULES:
        __import__(name)
    os.environ.clear()
    replace_streams()
    allow_boilerplate()
    stand_in_for_testing()
    notice_missed_files()
    sys.breakpointhook = lambda *_, **__: print("breakpoint() stops only under `arena replay --debug`")
    setattr(arena, "time_left", lambda: native.nanoseconds_left() / 1e9)
    setattr(arena, "game_time_left", lambda: native.game_nanoseconds_left() / 1e9)
    seed_from_the_game()


def stop_at_breakpoints(user_input: int) -> None:
    import linecache
    import pdb

    class Debugger(pdb.Pdb):
        """Shows, and steps through, only the bot's own code."""

        def stop_here(self, frame: Any) -> bool:
            return frame.f_code.co_filename in own_files and super().stop_here(frame)

        def get_stack(self, *where: Any) -> Any:
            stack, _ = super().get_stack(*where)
            own = [entry for entry in stack if entry[0].f_code.co_filename in own_files] or stack
            return own, len(own) - 1

    debugger = Debugger(stdin=open(user_input, encoding="utf-8"), stdout=sys.stdout, nosigint=True, readrc=False)
    debugger.use_rawinput = False

    def stop(*_: Any, **__: Any) -> None:
        # Or it would list any file of the same name in the current folder.
        for file, source in own_files.items():
            lines = io.StringIO(source).readlines()
            linecache.cache[file] = linecache.cache[debugger.canonic(file)] = (len(source), None, lines, file)
        debugger.set_trace(sys._getframe(1))

    sys.breakpointhook = stop
