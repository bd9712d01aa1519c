"""Fits Python's import system to a bot, whose folder is a private copy, and which may list no folder."""

import io
import os
import sys
import tokenize
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder, SourceFileLoader
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any

own_files: dict[str, str] = {}  # the source of each that was imported, by its name in the submission
predefined: dict[str, object] = {}  # global variables with which each of the bot's files begins
top = ""  # the submission's folder, with a slash at its end, once the bot loads


def without_top(words: str) -> str:
    """The copy has another path in each run, and none that the student knows."""
    return words.replace(top, "") if top else words


def refuse_lost_letters(source: str, file: str) -> None:
    with suppress(tokenize.TokenError):  # compiling tells it better
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type != tokenize.COMMENT and "\ufffd" in token.string:
                raise SyntaxError("this line is not text in UTF-8, so its letters cannot be known. Save the file "
                                  "as UTF-8", (file, token.start[0], None, token.line))


def text_of(data: bytes) -> tuple[str, bool]:
    """And whether it is in some code page that it does not name. U+FFFD then stands for each unknown letter."""
    try:
        return decode_source(data), False
    except (SyntaxError, UnicodeError, LookupError):
        return io.TextIOWrapper(io.BytesIO(data), "utf-8", "replace").read(), True


class OwnLoader(SourceFileLoader):
    def get_code(self, name: str) -> CodeType:
        file = self.path.removeprefix(top)
        own_files[file], is_garbled = text_of(self.get_data(self.path))
        if is_garbled:
            refuse_lost_letters(own_files[file], file)
        code: CodeType = compile(own_files[file], file, "exec", dont_inherit=True)
        return code

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(predefined)
        super().exec_module(module)


class EveryName:
    def __contains__(self, name: object) -> bool:
        return True


class Finder(FileFinder):
    """Python lists a folder only to know which names are worth a try."""

    def _fill_cache(self) -> None:
        self._path_cache = EveryName()


def finder_for(folder: str) -> Any:
    if not os.path.isdir(folder or "."):
        raise ImportError("not a folder", path=folder)
    if top and os.path.join(os.path.abspath(folder), "").startswith(top):
        return Finder(os.path.abspath(folder), (OwnLoader, [".py"]))
    return Finder(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), (SourceFileLoader, [".py"]))


def install() -> None:
    sys.path_hooks.insert(0, finder_for)
    sys.path_importer_cache.clear()


def enter_submission(main: str) -> None:
    """The process starts in the folder of that file. Modules are found there, and in the folders above it."""
    global top
    folders = [os.getcwd()]
    for _ in range(main.count("/")):
        folders.append(os.path.dirname(folders[-1]))
    top = os.path.join(folders[-1], "")
    sys.path[:0] = folders
