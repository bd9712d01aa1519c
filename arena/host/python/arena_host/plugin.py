"""Any other game, from the library of its rules: that describes its types, and answers a bot that looks ahead."""

import json
import keyword
import os
from typing import Any, Callable, Sequence

from arena.position import RULES, Position
from arena.structs import Struct, make_struct

from . import native
from .games import Game
from .shapes import LIST, SIMPLE, STRUCT, Shape, Wire, choice, list_of, maybe, variant_of


def python_name(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name


def helper(name: str, function: Callable[..., Any], wanted: int, is_method: bool) -> Any:
    def call(*arguments: Any) -> Any:
        if len(arguments) != wanted + is_method:
            raise TypeError(f"{name}() takes {wanted} argument{'s' * (wanted != 1)}, not {len(arguments) - is_method}")
        return function(*arguments)

    call.__name__ = call.__qualname__ = name
    return call if is_method else staticmethod(call)


class Plugin(Game):
    methods = {"move": "position"}

    def __init__(self, name: str, library: str | None) -> None:
        """Without its library, it can only be named."""
        self.name = name
        if library is None:
            return
        self.library = os.fsencode(library)
        self.structs: dict[str, Shape] = {}  # by their descriptions
        self.kinds: dict[str, Shape] = {}  # of variants, by their names
        rules = json.loads(native.describe_rules(self.library))
        move = self.shape_of(rules["move"], "Move")
        self.use_shapes(self.struct_of(rules["position"], "Position", Position), move)
        self.add_methods(rules["rules"], rules["helpers"])

    def use_shapes(self, position: Shape, move: Shape) -> None:
        self.position, self.move = position, move
        self.read_position = native.reader(position)
        self.answers = (native.writer(move),)
        if not move.choices:  # which the fault names anyway
            self.advice_on_answers = " If the game lists its moves, return one of position.moves()."

    def shape_of(self, kind: Any, name: str) -> Shape:
        if isinstance(kind, str):
            return SIMPLE[kind]
        if "names" in kind:
            return choice("one of " + ", ".join(f'"{one}"' for one in kind["names"]), kind["names"])
        if "items" in kind:
            size = kind.get("size", -1)
            return list_of(self.shape_of(kind["items"], name), "a list" + f" of {size}" * (size >= 0), size)
        if "maybe" in kind:
            return maybe(self.shape_of(kind["maybe"], name))
        if "kinds" in kind:
            return variant_of([self.kind_of_variant(*one) for one in kind["kinds"].items()])
        return self.structs.get(repr(kind)) or self.struct_of(kind, name, Struct)

    def kind_of_variant(self, name: str, kind: Any) -> Shape:
        """It has a class of its own, even if another has the same fields."""
        if name not in self.kinds and "fields" in kind:
            shape = self.struct_of(kind, name, Struct)
            self.kinds[name] = shape._replace(wanted=f"position.{name}({', '.join(kind['fields'])})")
        return self.kinds.get(name) or self.shape_of(kind, name)

    def struct_of(self, kind: Any, name: str, base: type[Struct]) -> Shape:
        names = tuple(map(python_name, kind["fields"]))
        parts = tuple(self.shape_of(part, field.title()) for field, part in kind["fields"].items())
        made = make_struct(self.name, name, names, base)
        self.structs[repr(kind)] = shape = Shape(STRUCT, f"a tuple ({', '.join(names)})", parts, len(parts), made)
        return shape

    def function(self, name: str, signature: Any) -> Callable[..., Any]:
        takes = tuple(self.shape_of(kind, "Struct") for kind in signature["takes"])
        gives = self.shape_of(signature["gives"], name.title())
        if name in ("moves", "look") and gives.kind == LIST:
            gives = gives._replace(made=list)
        return native.rules_function(self.library, name.encode(), takes, gives)

    def add_methods(self, rules: dict[str, Any], helpers: dict[str, Any]) -> None:
        made = self.position.made
        for name, shape in self.kinds.items():
            setattr(made, name, shape.made)
        for name in RULES:
            setattr(made, "_" + name, self.function(name, rules[name]) if name in rules else None)
        for name, signature in helpers.items():
            if name not in rules and name not in getattr(made, "_fields"):
                takes = signature["takes"]
                is_method = bool(takes) and self.shape_of(takes[0], "Struct") is self.position
                method = helper(name, self.function(name, signature), len(takes) - is_method, is_method)
                setattr(made, python_name(name), method)

    def arguments(self, given: Wire) -> Sequence[Any]:
        return (self.read_position(given),)
