"""Leaves out of a game.py all that playing does not need: its checks, what only they use, and its comments."""

import ast
import builtins
from typing import Iterator

PARTS = {"openings", "referee", "describe", "players", "rank_by", "worst_score", "Position"}
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def root_of(node: ast.AST | None) -> list[str]:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


class Changes:
    """Tells the names to which a statement gives a value, or whose value it may change."""

    def __init__(self, statements: list[ast.stmt]) -> None:
        self.functions = {one.name: one for one in statements if isinstance(one, ast.FunctionDef)}
        self.modules = {bound_by(name) for one in statements if isinstance(one, ast.Import) for name in one.names}

    def __call__(self, node: ast.AST) -> Iterator[str]:
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.alias):
            yield bound_by(node)
        else:
            if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
                yield from root_of(node)
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                yield from self.by_call(node.value)
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, (ast.comprehension, ast.Lambda)):
                    yield from self(child)

    def by_call(self, call: ast.Call) -> Iterator[str]:
        """As in `WORDS.sort()`, `random.shuffle(WORDS)`, `random.seed(1)` and `register("ant")`."""
        called, given = root_of(call.func), [name for one in call.args[:1] for name in root_of(one)]
        if not isinstance(call.func, ast.Name):
            yield from given if given and self.modules.intersection(called) else called
        elif function := self.functions.pop(call.func.id, None):  # it is out meanwhile, as it may call itself
            changed = {name for one in function.body for name in self(one)}
            self.functions[function.name] = function
            yield from changed & globals_used_by(function)


def is_for_a_script(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and isinstance(node.test, ast.Compare) and root_of(node.test.left) == ["__name__"]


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
    statements = [one for one in ast.parse(source).body if not is_for_a_script(one)]
    changed_by = Changes(statements)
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
