"""What each of a game's types is in Python. codec.cpp reads and writes values by these shapes."""

from enum import Enum
from typing import Any, Callable, NamedTuple, Sequence

Wire = tuple[bytes, bytes]  # the numbers and the texts of a message
NOTHING: Wire = (b"", b"")

INT32, UINT32, INT64, UINT64, TEXT, CHOICE, LIST, STRUCT, REAL, VARIANT = range(10)  # as in codec.hpp


def in_words(value: object) -> str:
    if value is None:
        return "None"
    if isinstance(value, (str, float)):
        return f"the {'string' if isinstance(value, str) else 'float'} {value!r:.60}"
    if isinstance(value, (tuple, list)) and not hasattr(value, "_fields"):
        return f"a {type(value).__name__} of {len(value)}"
    return f"a value of type {type(value).__name__}"


class WrongType(TypeError):
    """A value, or a part of one, is not what the game takes. It is given that part, and what was wanted."""

    def __str__(self) -> str:
        return f"{in_words(self.args[0])} stands where {self.args[1]} is needed"

    def about_answer(self, answer: object) -> str:
        part, wanted = self.args
        cause = f"returned {'' if part is answer else 'an answer with '}{in_words(part)}, where {wanted} is needed."
        if answer is None:
            cause += " A method gives None when it reaches its end without a return."
        elif isinstance(part, float):
            cause += " Divide with // rather than /, or use round()."
        elif isinstance(part, str) and wanted in ("a whole number", "True or False"):
            cause += " Leave out the quotes."
        return cause


class Shape(NamedTuple):
    kind: int
    wanted: str
    parts: tuple[Any, ...] = ()  # the shapes of a struct's fields, of a list's items, or of a variant's kinds
    size: int = -1  # if their number is fixed
    made: type = tuple  # what they are read into
    choices: tuple[Any, ...] = ()
    numbers: dict[Any, int] = {}  # of those
    build: Callable[[Any], Any] | None = None  # for what is no tuple or list: makes it from its parts,
    take_apart: Callable[[Any], tuple[Any, ...]] | None = None  # and back

    def fit(self, value: Any) -> Any:
        """For a value that cannot be written as it is, gives one that is nearer."""
        if self.take_apart and isinstance(value, self.made):
            return self.take_apart(value)
        if hasattr(value, "tolist") and not hasattr(plain := value.tolist(), "tolist"):  # of numpy or torch
            return plain
        if self.kind == CHOICE and isinstance(value, Enum) and value in self.choices:
            return value.name
        if self.kind == REAL and isinstance(value, int):
            return float(value)
        if self.has_room_for(value):
            items = tuple(value)
            if self.size in (-1, len(items)):
                return items
        raise WrongType(value, "a whole number" if self.kind < TEXT and not isinstance(value, int) else self.wanted)

    def has_room_for(self, value: Any) -> bool:
        if self.kind == LIST:
            return hasattr(value, "__iter__") and not isinstance(value, (str, bytes, dict))
        return self.kind == STRUCT and isinstance(value, (tuple, list)) and len(value) == self.size

    def kind_of(self, value: Any) -> int:
        """Of a variant, by the value's class. Otherwise it must suit only one of the kinds."""
        places = [place for place, part in enumerate(self.parts) if value.__class__ is part.made is not tuple]
        if len(places) != 1:
            places = [place for place, part in enumerate(self.parts) if part.could_hold(value)]
        if len(places) != 1:
            raise WrongType(value, self.wanted)
        return places[0]

    def could_hold(self, value: Any) -> bool:
        if self.kind == VARIANT:
            return any(part.could_hold(value) for part in self.parts)
        if self.kind in (LIST, STRUCT):
            return self.has_room_for(value) or (self.made is not tuple and isinstance(value, self.made))
        if self.kind == CHOICE:
            return isinstance(value, (str, int, Enum)) and (value in self.choices or value in self.numbers)
        if self.kind == TEXT:
            return isinstance(value, str)
        return hasattr(value, "__index__" if self.kind < TEXT else "__float__")


def variant_of(parts: Sequence[Shape]) -> Shape:
    return Shape(VARIANT, " or ".join(part.wanted for part in parts), tuple(parts))


def maybe(part: Shape) -> Shape:
    none = Shape(STRUCT, "None", size=0, made=type(None), build=lambda _: None, take_apart=lambda _: ())
    return variant_of([none, part])


def number(kind: int, least: int, most: int) -> Shape:
    return Shape(kind, f"a number from {least:,} to {most:,}")


def choice(wanted: str, choices: Sequence[Any], least: int = 0) -> Shape:
    numbers = {choices[number]: number for number in range(least, least + len(choices))}
    return Shape(CHOICE, wanted, choices=tuple(choices), numbers=numbers)


def list_of(item: Shape, wanted: str = "a list", size: int = -1) -> Shape:
    return Shape(LIST, wanted, (item,), size)


SIMPLE = {
    "int": number(INT32, -(2**31), 2**31 - 1),
    "uint32": number(UINT32, 0, 2**32 - 1),
    "int64": number(INT64, -(2**63), 2**63 - 1),
    "uint64": number(UINT64, 0, 2**64 - 1),
    "double": Shape(REAL, "a number"),
    "text": Shape(TEXT, "a string"),
    "bool": choice("True or False", (False, True)),
    "char": choice("one character", [chr(code) for code in range(256)], least=-128),
}
