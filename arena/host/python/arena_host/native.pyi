"""The module that bridge.cpp makes."""

from typing import Any, Callable, NoReturn

from .session import Session
from .shapes import Shape, Wire


def serve(session: Session, words: tuple[bytes, ...]) -> int:
    """Runs the host with these arguments. Each bot's process calls the methods of its copy of the session."""


def end_with_fault(kind: bytes, cause: bytes, is_stack_overflow: bool, lines: bytes) -> NoReturn: ...


def print(data: bytes) -> None:
    """Through the host's buffer, which is handed over even after a crash or a time-out."""


def note_missed_file(path: bytes) -> None: ...


def note_input() -> None: ...


def note_clock_seed() -> None: ...


def nanoseconds_left() -> int: ...


def game_nanoseconds_left() -> int: ...


def reader(shape: Shape) -> Callable[[Wire], Any]: ...


def writer(shape: Shape) -> Callable[[Any], Wire]: ...


def describe_rules(library: bytes) -> bytes:
    """The JSON of <arena/detail/rules_library.hpp>."""


def rules_function(library: bytes, name: bytes, takes: tuple[Shape, ...], gives: Shape) -> Callable[..., Any]: ...
