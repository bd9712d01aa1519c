"""Reads and writes a plugin's values by the description of their types, as <arena/fields.hpp> lays them out."""

import keyword
from collections import namedtuple
from typing import Any, Callable, NamedTuple

from .games import WrongType, items_of, text_of, whole_number


class Codec(NamedTuple):
    read: Callable[[list[int], list[str]], Any]  # takes from the ends of the lists, which are reversed
    write: Callable[[Any, list[int], list[str]], None]


def signed(bits: int) -> int:
    return (bits + 2**31) % 2**32 - 2**31


def number_codec(kind: str) -> Codec:
    if kind == "int":
        return Codec(lambda numbers, _: numbers.pop(), lambda value, numbers, _: numbers.append(whole_number(value)))
    shifts = (0,) if kind == "uint32" else (0, 32)
    span = 2 ** (32 * len(shifts))
    least = -span // 2 if kind == "int64" else 0

    def read(numbers: list[int], texts: list[str]) -> Any:
        return (sum(numbers.pop() % 2**32 << shift for shift in shifts) - least) % span + least

    def write(value: Any, numbers: list[int], texts: list[str]) -> None:
        numbers += [signed(whole_number(value, least, least + span - 1) >> shift) for shift in shifts]

    return Codec(read, write)


def choice_codec(choices: list[Any], wanted: str, numbers_of: dict[Any, int]) -> Codec:
    def write(value: Any, numbers: list[int], texts: list[str]) -> None:
        if not isinstance(value, (str, int)) or value not in numbers_of:
            raise WrongType(value, wanted)
        numbers.append(numbers_of[value])

    return Codec(lambda numbers, _: choices[numbers.pop()], write)


def list_codec(item: Codec, size: int | None, is_last: bool) -> Codec:
    def read(numbers: list[int], texts: list[str]) -> Any:
        if size is not None or not is_last:
            return tuple([item.read(numbers, texts) for _ in range(numbers.pop() if size is None else size)])
        items = []
        while numbers or texts:
            items.append(item.read(numbers, texts))
        return tuple(items)

    def write(value: Any, numbers: list[int], texts: list[str]) -> None:
        items = items_of(value, "a list")
        if size is not None and len(items) != size:
            raise WrongType(value, f"a list of {size}")
        if size is None and not is_last:
            numbers.append(len(items))
        for part in items:
            item.write(part, numbers, texts)

    return Codec(read, write)


def struct_codec(fields: dict[str, Any], name: str, is_last: bool, base: type | None) -> Codec:
    parts = [
        codec_for(kind, field.title(), is_last and place == len(fields))
        for place, (field, kind) in enumerate(fields.items(), 1)
    ]
    names = [field + "_" if keyword.iskeyword(field) else field for field in fields]
    bases = (namedtuple("Struct", names, rename=True), *([base] if base else []))
    made: Any = type(name, bases, {"__slots__": ()})

    def write(value: Any, numbers: list[int], texts: list[str]) -> None:
        if not isinstance(value, (tuple, list)) or len(value) != len(parts):
            raise WrongType(value, f"a tuple ({', '.join(names)})")
        for part, member in zip(parts, value):
            part.write(member, numbers, texts)

    return Codec(lambda numbers, texts: tuple.__new__(made, [part.read(numbers, texts) for part in parts]), write)


def codec_for(kind: Any, name: str, is_last: bool = True, base: type | None = None) -> Codec:
    """A struct becomes a named tuple of that name, derived also from `base`."""
    if kind == "text":
        return Codec(lambda _, texts: texts.pop(), lambda value, _, texts: texts.append(text_of(value)))
    if kind == "bool":
        return choice_codec([False, True], "True or False", {False: 0, True: 1})
    if kind == "char":  # a negative one counts from the end
        letters = [chr(code) for code in range(256)]
        return choice_codec(letters, "one character", {chr(code): (code + 128) % 256 - 128 for code in range(256)})
    if isinstance(kind, str):
        return number_codec(kind)
    if "names" in kind:
        wanted = "one of " + ", ".join(f'"{choice}"' for choice in kind["names"])
        return choice_codec(kind["names"], wanted, {choice: place for place, choice in enumerate(kind["names"])})
    if "items" in kind:
        return list_codec(codec_for(kind["items"], name, False), kind.get("size"), is_last)
    return struct_codec(kind["fields"], name, is_last, base)
