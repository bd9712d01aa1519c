"""Reads a game's types from the annotations of its dataclasses."""

import dataclasses
import typing
from collections import abc
from enum import Enum
from functools import partial
from operator import attrgetter
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from ..shapes import SIMPLE, STRUCT, Shape, WrongType, choice, list_of, maybe, variant_of

PLAIN = {int: "int", bool: "bool", str: "text", float: "double"}
A_MOVE = "a move"


class Mistake(Exception):
    """In a game. Its words follow the game's name."""


class Type(NamedTuple):
    shape: Shape
    description: Any  # as <arena/game_abi.h> has it, with the "name" of each class


def simple(name: str) -> Type:
    return Type(SIMPLE[name], name)


def fields_of(names: list[str], parts: list[Type], name: str, wanted: str, **how: Any) -> Type:
    shape = Shape(STRUCT, wanted, tuple(part.shape for part in parts), len(parts), **how)
    return Type(shape, {"name": name, "fields": {field: part.description for field, part in zip(names, parts)}})


def dataclass_of(kind: Any, place: str, within: tuple[Any, ...]) -> Type:
    if kind in within:
        raise Mistake(f"has {place}, which holds another {kind.__name__}. A type cannot hold itself")
    hints = typing.get_type_hints(kind, include_extras=True)
    fields = [field for field in dataclasses.fields(kind) if field.init] if dataclasses.is_dataclass(kind) else None
    names = list(kind._fields) if fields is None else [field.name for field in fields]
    parts = [type_of(hints.get(name), f"{kind.__name__}.{name}", (*within, kind)) for name in names]
    wanted = f"{kind.__name__}({', '.join(names)})"
    if fields is None:
        return fields_of(names, parts, kind.__name__, wanted, made=kind)
    by_name = any(field.kw_only for field in fields)
    values: Any = attrgetter(*names) if len(names) > 1 else lambda value: tuple(getattr(value, one) for one in names)

    def take_apart(value: Any) -> Any:
        if value.__class__ is not kind:  # it would arrive without its own class and fields
            raise WrongType(value, f"exactly a {kind.__name__} (annotate several kinds as `A | B`)")
        return values(value)

    return fields_of(
        names, parts, kind.__name__, wanted, made=kind,
        build=(lambda items: kind(**dict(zip(names, items)))) if by_name else (lambda items: kind(*items)),
        take_apart=take_apart)


def tuple_of(parts: list[Type]) -> Type:
    wanted = f"a tuple of {len(parts)}"
    if all(part == parts[0] for part in parts):
        return Type(list_of(parts[0].shape, wanted, len(parts)), {"items": parts[0].description, "size": len(parts)})
    return fields_of([f"item{place}" for place in range(len(parts))], parts, "", wanted)


def collection_of(made: type, item: Type, is_in_a_move: bool = False) -> Type:
    shape = list_of(item.shape, f"a {made.__name__}")._replace(made=made)
    if made is dict:  # equal moves must travel alike
        order: Any = partial(sorted, key=repr) if is_in_a_move else tuple
        shape = shape._replace(take_apart=lambda pairs: tuple(order(pairs.items())))
    if made in (set, frozenset):  # and so must equal sets
        shape = shape._replace(take_apart=lambda items: tuple(sorted(items, key=repr)))
    return Type(shape, {"items": item.description})


def choice_of(name: str, names: list[str], choices: list[Any]) -> Type:
    shape = choice("one of " + ", ".join(f'"{one}"' for one in names), choices)
    numbers = {**{one: place for place, one in enumerate(names)}, **shape.numbers}  # an IntEnum's 1 is its member
    return Type(shape._replace(numbers=numbers), {"name": name, "names": names})


def union_of(options: tuple[Any, ...], place: str, within: tuple[Any, ...]) -> Type:
    kinds = {option: type_of(option, place, within) for option in options if option is not NoneType}
    whole = next(iter(kinds.values()))
    if len(kinds) > 1:
        described = {getattr(option, "__name__", "kind"): kind.description for option, kind in kinds.items()}
        if len(described) < len(kinds):
            raise Mistake(f"has {place}, whose kinds cannot be told apart. Make a dataclass of each")
        whole = Type(variant_of([kind.shape for kind in kinds.values()]), {"kinds": described})
    return Type(maybe(whole.shape), {"maybe": whole.description}) if NoneType in options else whole


def type_of(hint: Any, place: str, within: tuple[Any, ...] = ()) -> Type:
    """`place` says where the hint stands, for messages."""
    hint = getattr(hint, "__supertype__", getattr(hint, "__value__", hint))  # of a NewType, or a `type` statement
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return simple(arguments[1]) if arguments[1] in ("int64", "uint64") else type_of(arguments[0], place, within)
    if isinstance(hint, type) and hint in PLAIN:
        return simple(PLAIN[hint])
    if origin is None and isinstance(hint, type) and issubclass(hint, Enum):
        return choice_of(hint.__name__, [member.name for member in hint], list(hint))
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return dataclass_of(hint, place, within)
    if origin is Literal and all(isinstance(one, str) and one.isidentifier() for one in arguments):
        return choice_of("", list(arguments), list(arguments))
    if origin is Literal:
        return type_of(Union[tuple(type(one) for one in arguments)], place, within)
    if origin in (Union, UnionType):
        return union_of(arguments, place, within)
    parts = [type_of(one, place, within) for one in arguments if one is not ...]
    if parts and origin is tuple and ... not in arguments:
        return tuple_of(parts)
    if parts and origin in (dict, abc.Mapping):
        return collection_of(dict, tuple_of(parts), A_MOVE in within)
    if parts and origin in (tuple, list, set, frozenset, abc.Sequence):
        return collection_of(tuple if origin is abc.Sequence else origin, parts[0])
    raise Mistake(
        f"has {place} of the type {getattr(hint, '__name__', hint)}, which cannot be sent to a bot. Use int, bool, "
        "str, float, an Enum, a dataclass, or a collection that says what it holds, such as tuple[int, ...]")


def move_hint(position: Any) -> Any:
    def hints(method: str) -> dict[str, Any]:
        function = getattr(position, method, None)
        return typing.get_type_hints(function, include_extras=True) if function else {}

    found = [*get_args(hints("moves").get("return"))[:1], hints("random_move").get("return")]
    found += [hint for method in ("after", "why_illegal") for name, hint in hints(method).items() if name != "return"]
    hint = next(filter(None, [*found, getattr(position, "Move", None)]), None)
    if hint is None:
        raise Mistake("does not say what a move is. Annotate moves(), as in `def moves(self) -> list[int]:`")
    return hint


def types_of(position: Any) -> tuple[Type, Type]:
    """Those of a position and of a move."""
    if not dataclasses.is_dataclass(position) and not hasattr(position, "_fields"):
        raise Mistake("has a Position that is no dataclass. Write @dataclass(frozen=True) above it")
    return type_of(position, "Position"), type_of(move_hint(position), A_MOVE, (A_MOVE,))
