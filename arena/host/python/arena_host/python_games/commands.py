"""What the arena starts this Python for, in a game's folder. plugins/python_code.hpp describes each."""

import json
import os
import signal
import site
import sys
from functools import partial
from importlib import import_module
from typing import Any, Callable

from arena.game import CHOICE, NUMBER, NUMBERS

from .annotations import Mistake
from .definition import Definition, own_modules
from .header import header_for
from .link import Link, explain
from .stripping import without_checks


def watch_files(note: Callable[[str], Any]) -> None:
    """Tells of each file of the game's folder that is read, and of all in a folder that is listed."""
    top = os.getcwd() + "/"

    def hear(event: str, details: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or not isinstance(details[0], (str, bytes, os.PathLike)):
            return
        path = os.path.abspath(os.fsdecode(details[0]))
        if path.startswith(top) and "__pycache__" not in path and (event != "open" or details[2] & os.O_ACCMODE == 0):
            note(path.removeprefix(top) + "/" * (event != "open"))

    sys.addaudithook(hear)


def facts_from(find: Callable[[], dict[str, Any]]) -> Any:
    """With the files that it took. It runs in a process of its own, so that nothing is imported yet."""
    reader, writer = os.pipe()
    if os.fork() == 0:
        read: set[str] = set()
        watch_files(read.add)
        try:
            facts = find()
            read.update(os.path.relpath(module.__file__) for module in own_modules())
            facts["files"] = sorted(filter(os.path.exists, read.copy()))
        except BaseException as error:
            facts = {"mistake": explain(error)}
        with open(writer, "w") as pipe:
            json.dump(facts, pipe)
        os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        return json.loads(pipe.read() or '{"mistake": ["ended its process", ""]}')


def by_default(kind: int, side: int, numbers: list[int], texts: list[str]) -> Any:
    return [0] if kind == CHOICE else numbers[2:] if kind in (NUMBER, NUMBERS) else numbers, texts[1:]


def whole_game() -> dict[str, Any]:
    site.main()
    game = Definition()
    name, position, move = game._class.__module__, game._position.description, game._move.description
    if name in sys.stdlib_module_names or not name.isidentifier():
        raise Mistake(f"is named {name}, under which no bot could import it. Choose another name")
    game._openings_under(by_default, 0)
    return {"name": name, "functions": game._names, "header": header_for(name, position, move, "moves" in game._names),
            "types": {"opening": "json" if game._has_referee else position, "position": position, "move": move}}


def public_rules(name: str) -> dict[str, Any]:
    try:
        import_module(name)
    except ModuleNotFoundError as error:
        raise Mistake(f"imports {error.name} in {name}.py. That file runs in the bots, so it may import only the "
                      "standard library and the game's own files") from None
    if "game" in sys.modules:
        raise Mistake(f"imports game.py in {name}.py, which would show the bots all its secrets")
    return {}


def describe() -> Any:
    facts = facts_from(whole_game)
    if "mistake" in facts:
        return facts
    public = facts_from(partial(public_rules, facts["name"]))
    return public if "mistake" in public else {**facts, "public_files": public["files"]}


def serve(log: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the arena ends this process
    link = Link()
    if log:
        watch_files(partial(print, file=open(log, "a", encoding="utf-8"), flush=True))
    site.main()
    game = Definition(link)
    link.functions = {name.encode(): getattr(game, name) for name in game._names}
    link.serve()


def run(command: str, *more: str) -> None:
    sys.path[0] = os.getcwd()
    sys.stdout = sys.stderr
    if command == "serve":
        return serve(*more)
    with open("game.py", "rb") as file:
        answer = describe() if command == "describe" else {"source": without_checks(file.read(), *more)}
    print("\n" + json.dumps(answer), file=sys.__stdout__)
