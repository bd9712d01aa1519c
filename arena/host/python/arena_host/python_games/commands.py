"""What the arena starts this Python for, in a game's folder. plugins/python_code.hpp describes each."""

import json
import os
import signal
import site
import sys
import traceback
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from types import ModuleType
from typing import Any, Callable

from arena.game import CHOICE, NUMBER, NUMBERS, Stop

from .annotations import Mistake
from .definition import Definition, own_modules
from .header import header_for
from .link import Link, TooSlow, explain
from .stripping import without_checks

LONGEST_LOADING = 30  # in seconds


def watch_files(note: Callable[[str], Any]) -> None:
    """Tells of each file of the game's folder that is read, and of each folder that the game itself lists."""
    top = os.getcwd() + "/"

    def hear(event: str, details: tuple[Any, ...]) -> None:
        if event not in ("open", "os.listdir", "os.scandir") or not isinstance(details[0], (str, bytes, os.PathLike)):
            return
        path = os.path.abspath(os.fsdecode(details[0]))
        if not path.startswith(top) or "__pycache__" in path:
            return
        if event == "open" and details[2] & os.O_ACCMODE == 0:
            note(path.removeprefix(top))
        elif event != "open" and "importlib" not in sys._getframe(1).f_code.co_filename:
            note(path.removeprefix(top) + "/")

    sys.addaudithook(hear)


def limit_time(arena: int) -> None:
    """Ends this process if it is still loading the game after half a minute, or the arena is gone."""
    seconds = count(1)

    def look(*_: Any) -> None:
        if not os.path.exists(f"/proc/{arena}"):
            os._exit(0)
        if next(seconds) >= LONGEST_LOADING:
            raise TooSlow(LONGEST_LOADING)

    signal.signal(signal.SIGALRM, look)
    signal.setitimer(signal.ITIMER_REAL, 1, 1)


def facts_from(find: Callable[[Callable[[], list[str]]], dict[str, Any]]) -> Any:
    """`find` gets what tells the files so far. It runs in a process of its own, so that nothing is imported yet."""
    reader, writer = os.pipe()
    arena = os.getppid()
    if os.fork() == 0:
        read: set[str] = set()
        watch_files(read.add)
        limit_time(arena)

        def files() -> list[str]:
            read.update(os.path.relpath(module.__file__) for module in own_modules())
            return sorted(filter(os.path.exists, read.copy()))

        try:
            facts = find(files)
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


def imported_packages() -> list[str]:
    named = (value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
             for module in own_modules() for value in vars(module).values())
    tops = {name.partition(".")[0] for name in named if isinstance(name, str)}
    own = {module.__name__.partition(".")[0] for module in own_modules()}
    return sorted(tops - own - sys.stdlib_module_names - {"arena"})


def whole_game(files: Callable[[], list[str]]) -> dict[str, Any]:
    site.main()
    game = Definition()
    name, position, move = game._class.__module__, game._position.description, game._move.description
    if name in sys.stdlib_module_names or not name.isidentifier():
        raise Mistake(f"is named {name}, under which no bot could import it. Choose another name")
    imported_files = files()
    with suppress(Stop):  # it may refuse its default rules
        game._openings_under(by_default, 0)
    return {"name": name, "functions": game._names, "header": header_for(name, position, move, "moves" in game._names),
            "types": {"opening": "json" if game._has_referee else position, "position": position, "move": move},
            "imported_files": imported_files, "files": files(), "packages": imported_packages()}


def public_rules(name: str, files: Callable[[], list[str]]) -> dict[str, Any]:
    try:
        module = import_module(name)
    except ModuleNotFoundError as error:
        raise Mistake(f"imports {error.name} in {name}.py. That file runs in the bots, so it may import only the "
                      "standard library and the game's own files") from None
    if "game" in sys.modules:
        raise Mistake(f"imports game.py in {name}.py, which would show the bots all its secrets")
    if not hasattr(module, "Position"):
        raise Mistake(f"has no Position in {name}.py, where bots look for it. Give the class that name there")
    return {"public_files": [file for file in files() if not file.endswith("/")]}


def describe() -> Any:
    facts = facts_from(whole_game)
    if "mistake" in facts:
        return facts
    public = facts_from(partial(public_rules, facts["name"]))
    return public if "mistake" in public else {**facts, **public}


def refuse_within(position: type, file: str) -> None:
    """A Position's methods run in the bots too, which have only what was read on import."""
    if any(isinstance(frame.f_locals.get("self"), position) for frame, _ in traceback.walk_stack(sys._getframe())):
        raise Mistake(f"reads {file} in a method of its Position, as no bot can. Read it at the top of the file")


def serve(log: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the arena ends this process
    link = Link()
    site.main()
    game = Definition(link)
    watch_files(partial(refuse_within, game._class))
    if log:
        watch_files(partial(print, file=open(log, "a", encoding="utf-8"), flush=True))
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
