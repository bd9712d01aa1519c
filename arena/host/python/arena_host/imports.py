"""Finds a bot's own modules in memory, and the standard library without listing a folder, which no bot may."""

import io
import os
import sys
import tokenize
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from importlib.util import decode_source, spec_from_file_location
from types import ModuleType
from typing import Any, Sequence

own_files: dict[str, str] = {}  # the source of each, by its name in the submission
predefined: dict[str, object] = {}  # global variables with which each of the bot's files begins
TOP_PACKAGE = "__bot__"  # the submission's top folder, for relative imports


class Garbled(str):
    """A source in some code page that it does not name. U+FFFD stands for each letter that cannot be known."""

    def refuse_unless_in_comments(self, file: str) -> None:
        with suppress(tokenize.TokenError):  # compiling tells it better
            for token in tokenize.generate_tokens(io.StringIO(self).readline):
                if token.type != tokenize.COMMENT and "\ufffd" in token.string:
                    raise SyntaxError("this line is not text in UTF-8, so its letters cannot be known. Save the file "
                                      "as UTF-8", (file, token.start[0], None, token.line))


def text_of(file: dict[str, Any]) -> str:
    """One that is not UTF-8 comes with its bytes too, for Python to read by their `coding` line if they have one."""
    try:
        return decode_source(bytes(file["bytes"])) if "bytes" in file else str(file["text"])
    except (SyntaxError, UnicodeError, LookupError):
        return Garbled(file["text"])


class OwnModule:
    """The loader of one of the bot's files."""

    def __init__(self, file: str) -> None:
        self.file = file

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def get_source(self, name: str) -> str:
        return own_files.get(self.file, "")

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = self.file
        vars(module).update(predefined)
        source = self.get_source(module.__name__)
        if isinstance(source, Garbled):
            source.refuse_unless_in_comments(self.file)
        exec(compile(source, self.file, "exec", dont_inherit=True), module.__dict__)


def own_spec(name: str, file: str, is_package: bool = False) -> ModuleSpec:
    loader: Any = OwnModule(file)
    return ModuleSpec(name, loader, origin=file, is_package=is_package)


class Finder:
    def __init__(self, standard_library: list[str]) -> None:
        self.standard_library = standard_library
        self.main = ""  # the bot's file

    def install(self) -> None:
        finder: Any = self
        sys.meta_path[sys.meta_path.index(PathFinder)] = finder
        sys.path[:] = self.standard_library

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        # A package of the bot's own has an empty path.
        return (None if path else self.find_own(name)) or self.find_standard(name, path) or self.find_bare_package(name)

    def own_places(self, name: str) -> list[str]:
        """The folders that a package of this name could be, each empty or ending in a slash."""
        place = name.replace(".", "/") + "/"
        if place.startswith(TOP_PACKAGE + "/"):
            return [place.partition("/")[2]]
        parts = self.main.split("/")
        folders = ["/".join(parts[:depth]) for depth in reversed(range(len(parts)))]
        folders += [os.path.relpath(added) for added in sys.path if added and added not in self.standard_library]
        return [os.path.normpath(os.path.join(folder, place)) + "/" for folder in folders]

    def find_own(self, name: str) -> ModuleSpec | None:
        for place in self.own_places(name):
            for file in (place + "__init__.py", place[:-1] + ".py"):
                # A bot named code.py does not hide that module from the standard library, or from itself.
                if file in own_files and not (file == self.main and name in sys.stdlib_module_names):
                    return own_spec(name, file, file == place + "__init__.py")
        return None

    def find_bare_package(self, name: str) -> ModuleSpec | None:
        places = tuple(self.own_places(name))
        return own_spec(name, "", True) if any(file.startswith(places) for file in own_files) else None

    def find_standard(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        for folder in self.standard_library if path is None else path:
            stem = os.path.join(folder, name.rpartition(".")[2])
            for ending in ("/__init__.py", *EXTENSION_SUFFIXES, ".py"):
                if os.path.isfile(stem + ending):
                    return spec_from_file_location(name, stem + ending)
        return None
