"""Leaves out of a game.py all that playing does not need: its checks, what only they use, and its comments."""

import ast
import builtins
from typing import Iterator

PARTS = {"openings", "referee", "describe", "players", "rank_by", "worst_score", "Position"}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def changed_by(node: ast.AST) -> Iterator[str]:
    """The names that it gives a value, or whose value it may change, as `WORDS.sort()` does."""
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield bound_by(node)
    else:
        target = node if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)) else None
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = None if isinstance(node.value.func, ast.Name) else node.value.func
        while isinstance(target, (ast.Attribute, ast.Subscript)):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, (ast.comprehension, ast.Lambda)):
                yield from changed_by(child)


def globals_used_by(node: ast.stmt) -> set[str]:
    """A function's own variables may have the names of secrets."""
    names = [one for one in ast.walk(node) if isinstance(one, ast.Name)]
    if not isinstance(node, ast.FunctionDef) or any(isinstance(one, ast.Global) for one in ast.walk(node)):
        return {one.id for one in names}
    own = {one.id for one in names if isinstance(one.ctx, ast.Store)}
    own |= {one.arg for one in ast.walk(node) if isinstance(one, ast.arg)}
    in_defaults = {one.id for one in ast.walk(node.args) if isinstance(one, ast.Name)}
    return {one.id for one in names} - own | in_defaults


def without_checks(source: bytes, rules: str) -> str:
    """`rules` is the module that students have anyway."""
    statements = ast.parse(source).body
    needed, kept = {*PARTS, rules}, set()
    while more := [one for one in statements if one not in kept and needed & set(changed_by(one))]:
        kept.update(more)
        needed.update(*map(globals_used_by, more))
    unbound = needed.difference(PARTS, {rules}, vars(builtins), *map(changed_by, kept))
    for one in statements:
        if isinstance(one, ast.ImportFrom) and (
                one.module in ("__future__", rules) or (one.names[0].name == "*" and unbound)):
            kept.add(one)
        elif one in kept and isinstance(one, (ast.Import, ast.ImportFrom)):
            one.names = [alias for alias in one.names if bound_by(alias) in needed]
    return "\n\n".join(ast.unparse(one) for one in statements if one in kept) + "\n"
