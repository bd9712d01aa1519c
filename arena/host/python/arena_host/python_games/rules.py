"""A bot's side of a game in Python: it gets the game's own Position."""

import os
import sys
from importlib import import_module

from ..plugin import Plugin
from .annotations import types_of


class PythonGame(Plugin):
    def __init__(self, name: str, folder: str) -> None:
        """Its module is imported before the bot's, so that a bot's own copy gives way to it."""
        super().__init__(name, None)
        here, before = os.getcwd(), set(sys.modules)
        sys.path.insert(0, os.path.abspath(folder))
        os.chdir(folder)
        try:
            position, move = types_of(import_module(name).Position)
        finally:
            os.chdir(here)
            sys.path.append(sys.path.pop(0))
        for helper in sys.modules.keys() - before - {name}:
            if os.path.exists(helper + ".py"):  # the bot has one of that name
                del sys.modules[helper]
        self.use_shapes(position.shape, move.shape)
