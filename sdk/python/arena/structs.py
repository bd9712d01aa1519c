"""The named tuples that stand for the structs of a game in C++."""

from collections import namedtuple
from typing import Any

made: dict[tuple[str, ...], Any] = {}  # the classes of the games that are loaded, by game, name and fields


def restore(key: tuple[str, ...], fields: tuple[Any, ...]) -> Any:
    """Pickles name this function. Without its game a struct is a plain tuple, which is equal and hashes alike."""
    return made[key](*fields) if key in made else fields


class Struct:
    __slots__ = ()

    def __reduce__(self: Any) -> Any:
        return restore, (self._key, tuple(self))


def make_struct(game: str, name: str, fields: tuple[str, ...], base: type[Struct]) -> type:
    key = (game, name, *fields)
    made[key] = kind = type(name, (namedtuple("Fields", fields, rename=True), base), {"__slots__": (), "_key": key})
    return kind
