"""Tells the arena what a student's file holds, without running it."""

import ast
import json
import os
import resource
import sys
from typing import Iterator

from .imports import text_of

METHODS = {"firstmove", "move", "allocation", "loadout"}  # one of these makes a bot of some game
KINDS_OF_DATA = {"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "NamedTuple", "TypedDict", "namedtuple", "NewType",
                 "TypeVar", "Literal", "Union", "Optional", "object", "int", "str", "bool", "tuple"}


def statements_in(scope: ast.AST) -> Iterator[ast.AST]:
    """Those that importing may run: under `if` and `try` too, but not within functions and classes."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.If) and "__name__ == '__main__'" in ast.unparse(node.test):
            continue
        yield node
        if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.expr)):
            yield from statements_in(node)


def may_be_a_class_of_bots(node: ast.expr | None) -> bool:
    if isinstance(node, ast.Call):
        return may_be_a_class_of_bots(node.func)
    if isinstance(node, ast.Subscript):
        return may_be_a_class_of_bots(node.value)
    if isinstance(node, ast.Attribute):
        return node.attr not in KINDS_OF_DATA
    return isinstance(node, ast.IfExp) or (isinstance(node, ast.Name) and node.id not in KINDS_OF_DATA)


def names_bound_by(node: ast.AST) -> set[str]:
    if isinstance(node, (ast.ClassDef, ast.FunctionDef)):
        return {node.name}
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    return {target.id for target in targets if isinstance(target, ast.Name)}


def could_play(node: ast.AST) -> bool:
    if isinstance(node, ast.ClassDef):
        # Even if it is misspelt.
        names = {name.lower().replace("_", "") for member in statements_in(node) for name in names_bound_by(member)}
        has_method = bool(METHODS & names)
        return has_method or any(map(may_be_a_class_of_bots, node.bases))
    return isinstance(node, (ast.Assign, ast.AnnAssign)) and may_be_a_class_of_bots(node.value)


def outline_of(text: str) -> dict[str, object]:
    tree = ast.parse(text)
    modules = [alias.name for node in ast.walk(tree) if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) and node.module]
    players = [node for node in statements_in(tree) if "Player" in names_bound_by(node)]
    return {"has_player": any(map(could_play, players)), "imports": [name.partition(".")[0] for name in modules]}


def serve() -> None:
    """Answers each file, which follows a line with its size, from a process of its own: it may crash the parser."""
    for size in sys.stdin.buffer:
        source = sys.stdin.buffer.read(int(size))
        child = os.fork()
        if child == 0:
            try:
                resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
                resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
                print(json.dumps(outline_of(text_of(source)[0])), flush=True)
                os._exit(0)
            finally:
                os._exit(1)
        if os.waitpid(child, 0)[1] != 0:
            print("null", flush=True)
