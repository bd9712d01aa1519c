"""The conversation with the arena. plugins/python_code.cpp is the other side, and describes it."""

import os
import signal
import struct
import traceback
from typing import Any, Callable, NoReturn

from arena.game import FAIL, Stop

from .. import native
from ..shapes import NOTHING, SIMPLE, Wire, WrongType, list_of
from .annotations import Mistake

DONE, CALL, STOP = -1, -2, -3
HEADER = struct.Struct("4i")  # the kind, the side, and the bytes of the numbers and of the texts
LONGEST_CALL = 5  # in seconds of computing, as for a game in C++
write_texts = native.writer(list_of(SIMPLE["text"]))


class TooSlow(BaseException):
    pass


def explain(error: BaseException) -> list[str]:
    """What the game did, and a traceback of its own code."""
    folder = os.getcwd() + "/"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(folder)]
    lines = traceback.format_list(frames[-12:])
    if isinstance(error, SyntaxError):
        lines += traceback.format_exception_only(type(error), error)[:-1]
    deed = f"raised {type(error).__name__}: {error}".rstrip(": .")
    if isinstance(error, Mistake):
        deed = str(error)
    elif isinstance(error, WrongType):
        deed = f"gave a value that its annotations do not allow: {error}"
    elif isinstance(error, TooSlow):
        deed = f"computed for more than {error} seconds"
    elif isinstance(error, (FileNotFoundError, ModuleNotFoundError)):
        lines.append("A game has the files that it reads as it is imported, and all that are in its folder data/.\n")
    heading = "Traceback (most recent call last):\n" if frames else ""
    return [part.replace(folder, "") for part in (deed, heading + "".join(lines))]


class Link:
    def __init__(self) -> None:
        self.descriptor = os.dup(0)
        self.read = open(self.descriptor, "rb").read
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.unsent: list[bytes] = []
        self.functions: dict[bytes, Callable[..., None]] = {}
        self.seconds = 0  # since the arena last spoke

    def send(self, kind: int, side: int, wire: Wire) -> None:
        self.unsent += HEADER.pack(kind, side, len(wire[0]), len(wire[1])), *wire

    def receive(self) -> tuple[int, int, Wire]:
        header = self.read(HEADER.size)
        if len(header) < HEADER.size:
            os._exit(0)
        kind, side, numbers, texts = HEADER.unpack(header)
        return kind, side, (self.read(numbers), self.read(texts))

    def await_reply(self) -> Wire:
        """Meanwhile the arena may call any function, as to check the move that a referee waits for."""
        while True:
            unsent = b"".join(self.unsent)
            self.unsent.clear()
            try:
                while unsent:
                    unsent = unsent[os.write(self.descriptor, unsent):]
                kind, count, wire = self.receive()
            except OSError:
                os._exit(0)
            self.seconds = 0
            if kind == STOP:
                raise Stop()
            if kind != CALL:
                return wire
            self.answer(self.functions[wire[1]], [self.receive()[2] for _ in range(count)])

    def answer(self, function: Callable[..., None], arguments: list[Wire]) -> None:
        try:
            function(*arguments)
        except Stop:
            pass  # the arena knows why
        except BaseException as error:
            self.send(FAIL, 0, write_texts(explain(error)))
        self.send(DONE, 0, NOTHING)

    def count_second(self, *_: Any) -> None:
        self.seconds += 1
        if self.seconds > LONGEST_CALL:
            raise TooSlow(LONGEST_CALL)

    def serve(self) -> NoReturn:
        signal.signal(signal.SIGVTALRM, self.count_second)
        signal.setitimer(signal.ITIMER_VIRTUAL, 1, 1)
        while True:
            self.await_reply()
