"""Runs a bot's file, finds its Player, and tells its game."""

import ast
import inspect
import json
import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from types import FunctionType, ModuleType
from typing import Any, Callable

from . import imports, packages
from .faults import Fault
from .games import OWN_GAMES, Game
from .plugin import Plugin
from .python_games.rules import PythonGame

# A built bot is the library of its game's public rules, if that is a plugin, then this mark, then JSON.
MARK = b"\0ARENA-PYTHON\0"
TOP_PACKAGE = "__bot__"  # the submission's top folder, for relative imports
RELATIVE_IMPORT = re.compile(rb"^[ \t]*from +\.", re.MULTILINE)


def refusal(cause: str) -> Fault:
    return Fault("load_error", "did not load: " + cause)


def suggestion(wanted: str, names: list[str]) -> str:
    import difflib

    by_lower_case = {name.lower(): name for name in names if not name.startswith("__")}
    near = difflib.get_close_matches(wanted.lower(), by_lower_case, 1, 0.7)
    return f" It has {by_lower_case[near[0]]}; is that misspelt?" if near else ""


def indentation_hint(module: ModuleType) -> str:
    for game in OWN_GAMES.values():
        for name in game.methods:
            stray = getattr(module, name, None)
            if inspect.isfunction(stray) and stray.__code__.co_varnames[:1] == ("self",):
                return f" The function {name} stands outside the class; indent it."
    return ""


def nesting_hint(player: type, name: str) -> str:
    for outer in filter(inspect.isfunction, vars(player).values()):
        for inner in filter(inspect.iscode, outer.__code__.co_consts):
            if inner.co_name == name:
                return f" The {name} in line {inner.co_firstlineno} stands inside {outer.__name__}; indent it less."
    return ""


def takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except TypeError:
        return False
    except ValueError:  # it has no signature to tell
        pass
    return True


def has_parameters(function: Any, count: int) -> bool:
    """Spares the usual case inspect, which would cost a tenth of a bot's start. Others may have so many too."""
    code = function.__code__ if isinstance(function, FunctionType) and not vars(function) else None
    return code is not None and (code.co_argcount, code.co_kwonlyargcount) == (count, 0)


def method_takes(player: type, name: str, count: int) -> bool:
    if has_parameters(vars(player).get(name), count + 1):
        return True
    has_self = inspect.isfunction(inspect.getattr_static(player, name))
    return takes(getattr(player, name), count + has_self)


def constructor_of(player: type, game: Game) -> Callable[[list[int]], Any]:
    """Makes a Player from a game's opening, which goes only to a required parameter, or one that is named for it."""
    if player.__bases__ == (object,) and type(player) is type and "__new__" not in vars(player):
        own = vars(player).get("__init__")
        if own is None or has_parameters(own, 1):
            return lambda opening: player()
        if game.opening and has_parameters(own, 2) and not own.__defaults__:
            return lambda opening: player(opening[0])
    try:
        signature = inspect.signature(player)
    except ValueError:  # it has no signature to tell
        return lambda opening: player()
    named = [one for one in signature.parameters.values() if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    required = [one for one in named if one.default is one.empty]
    if len(required) > (1 if game.opening else 0):
        also = f", or (self, {game.opening})" if game.opening else ""
        raise refusal(f"its __init__ must take only (self){also}.")
    takers = required or [one for one in named if one.name == game.opening]
    if not takers:
        return lambda opening: player()
    taker = takers[0]
    before = named[:named.index(taker)]
    if taker.kind is taker.KEYWORD_ONLY or (before and taker.kind is not taker.POSITIONAL_ONLY):
        return lambda opening: player(**{taker.name: opening[0]})
    return lambda opening: player(*[one.default for one in before], opening[0])


def tell_game(player: type, in_play: Game | None) -> Game:
    """The game in play, unless the Player is plainly for another."""
    told: list[Game] = [game for game in OWN_GAMES.values() if hasattr(player, next(iter(game.methods)))]
    named = getattr(player, "game", None)
    if not told and isinstance(named, str):
        told = [OWN_GAMES.get(named) or Plugin(named, None)]
    if in_play and (not told or in_play.name in [game.name for game in told]):
        return in_play
    if told:
        return told[0]
    if hasattr(player, "move"):
        return Plugin("", None) if method_takes(player, "move", 1) else OWN_GAMES["cakes"]
    hints = (suggestion(method, dir(player)) for game in OWN_GAMES.values() for method in game.methods)
    hint = next(filter(None, hints), "")
    raise refusal(f"its Player has none of the methods firstmove, move, allocation and loadout.{hint}")


def require_methods(player: type, game: Game) -> None:
    for name, parameters in game.methods.items():
        wanted = f"def {name}(self, {parameters})"
        if not callable(getattr(player, name, None)):
            hint = suggestion(name, [other for other in dir(player) if other not in game.methods])
            hint = hint or nesting_hint(player, name)
            raise refusal(f"its Player has no method {name}, which {game.name} needs: {wanted}.{hint}")
        if not method_takes(player, name, len(parameters.split())):
            raise refusal(f"its method {name} has the wrong parameters. Write: {wanted}.")


def run_file(main: str) -> ModuleType:
    stem = os.path.splitext(main)[0]
    name = os.path.basename(stem)
    if name in sys.stdlib_module_names:
        with suppress(ImportError):  # a bot named code.py does not hide that module, not even from itself
            import_module(name)
    imports.enter_submission(main)
    path = imports.top + main
    with open(path, "rb") as file:
        has_relative_imports = RELATIVE_IMPORT.search(file.read())
    if has_relative_imports and "." not in stem:
        package = ModuleSpec(TOP_PACKAGE, None, is_package=True)
        package.submodule_search_locations = [imports.top]
        sys.modules[TOP_PACKAGE] = module_from_spec(package)
        return import_module(f"{TOP_PACKAGE}/{stem}".removesuffix("/__init__").replace("/", "."))
    if name in sys.modules or name in sys.stdlib_module_names or not name.isidentifier():
        name = "__player__"
    loader = imports.OwnLoader(name, path)
    spec: Any = spec_from_file_location(name, path, loader=loader, submodule_search_locations=None)
    sys.modules[name] = module = module_from_spec(spec)
    loader.exec_module(module)
    return module


def require_libraries() -> None:
    """Without them not even the arena's own bot loads, and so the machine is blamed."""
    for name in ("inspect", *packages.named):
        file = getattr(sys.modules[name], "__file__", None) or os.devnull
        deed = "open"
        try:
            open(file, "rb").close()
            deed = "stat"
            os.stat(file)
        except OSError as error:
            raise refusal(f"Python cannot {deed} its own {file} as the user {os.getuid()}: {error.strerror}.")


def load(file: str) -> tuple[type, Game]:
    with open(file, "rb") as built:
        library, _, rest = built.read().rpartition(MARK)
    bot, _ = json.JSONDecoder().raw_decode(rest.decode())
    require_libraries()
    main = bot["main"]
    in_play = Plugin(bot["game"], file) if library else OWN_GAMES.get(bot["game"])
    if bot["rules"]:
        in_play = PythonGame(bot["game"], os.path.join(*[".."] * main.count("/"), bot["rules"]))
    imports.predefined.update({name: ast.literal_eval(code) for name, code in bot["predefined"].items()})
    module = run_file(main)
    player = getattr(module, "Player", None)
    if not isinstance(player, type):
        classes = [key for key, value in vars(module).items() if isinstance(value, type)]
        raise refusal(f"{main} has no class Player.{suggestion('Player', classes)}")
    try:
        game = tell_game(player, in_play)
        require_methods(player, game)
    except Fault as fault:
        raise Fault(fault.args[0], fault.args[1] + indentation_hint(module)) from None
    return player, game
