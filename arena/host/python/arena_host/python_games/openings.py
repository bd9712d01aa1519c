"""What a referee starts from may be any plain value, and travels as JSON. Where that lacks the type, "@" names it."""

import dataclasses
import json
import os
import sys
from enum import Enum
from typing import Any

from .annotations import Mistake

COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset, "dict": dict}


def as_json(value: Any) -> Any:
    kind = type(value)
    name = f"{kind.__module__}.{kind.__name__}"
    if isinstance(value, Enum):
        return {"@": name, "name": value.name}
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        names = getattr(value, "_fields", None) or [field.name for field in dataclasses.fields(value) if field.init]
        return {"@": name, **{field: as_json(getattr(value, field)) for field in names}}
    if kind is list:
        return [as_json(item) for item in value]
    if kind is dict and all(type(key) is str and key != "@" for key in value):
        return {key: as_json(item) for key, item in value.items()}
    if kind in COLLECTIONS.values():
        items = value.items() if kind is dict else value if kind is tuple else sorted(value, key=repr)
        return {"@": kind.__name__, "items": [as_json(item) for item in items]}
    if value is None or isinstance(value, (int, float, str)):
        return value
    raise Mistake(f"gave an opening that holds a {kind.__name__}. Use numbers, strings, collections and dataclasses")


def from_json(fields: dict[str, Any]) -> Any:
    """Anyone can forge a token, so this makes no class but the game's own."""
    name = fields.pop("@", None)
    if name is None:
        return fields
    if name in COLLECTIONS:
        return COLLECTIONS[name](fields["items"])
    module, _, name = name.rpartition(".")
    kind: Any = vars(sys.modules[module])[name]
    is_own = str(sys.modules[kind.__module__].__file__).startswith(os.getcwd() + "/")
    if not is_own or not (issubclass(kind, (Enum, tuple)) or dataclasses.is_dataclass(kind)):
        raise Mistake(f"has an opening with a {name}, which is no dataclass of its own")
    return kind[fields["name"]] if issubclass(kind, Enum) else kind(**fields)


def write(opening: Any) -> str:
    return json.dumps(as_json(opening), separators=(",", ":"), allow_nan=False)


def read(text: str) -> Any:
    return json.loads(text, object_hook=from_json)
