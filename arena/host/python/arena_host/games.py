"""Turns the messages of cakes, castles and RPG into calls of a Player's methods, and its answers back."""

from numbers import Integral
from typing import Any, Callable, Sequence

from arena import castles, rpg

from . import native
from .shapes import SIMPLE, Wire, list_of

NUMBERS = list_of(SIMPLE["int"], "a list of numbers")._replace(made=list)
NAMES = list_of(SIMPLE["text"]._replace(wanted="an item's name"), "a list of names")
read_numbers = native.reader(NUMBERS)


class Game:
    """One side's view of a game."""

    name: str
    methods: dict[str, str]  # with their parameters, in the order of their numbers
    answers: Sequence[Callable[[Any], Wire]]  # each writes what its method returns
    advice_on_answers = ""  # for one of the wrong type
    opening = ""  # the parameter that a Player's constructor may have

    def begin(self, opening: list[int]) -> None:
        pass

    def arguments(self, given: Wire) -> Sequence[Any]:
        raise NotImplementedError


write_truth = native.writer(SIMPLE["bool"])


class Cakes(Game):
    name = "cakes"
    methods = {"firstmove": "cakes", "move": "cakes, last"}
    # Solutions of the kata often answer with a number, such as a remainder.
    answers = (lambda value: write_truth(bool(value) if isinstance(value, (int, Integral)) else value),
               native.writer(SIMPLE["int"]))
    opening = "cakes"
    arguments = staticmethod(read_numbers)


class Castles(Game):
    name = "castles"
    methods = {"allocation": "battle"}
    answers = (native.writer(NUMBERS),)

    def begin(self, opening: list[int]) -> None:
        self.soldiers, self.rounds, *self.values = opening
        self.history: list[castles.Round] = []

    def arguments(self, given: Wire) -> Sequence[Any]:
        if numbers := read_numbers(given):
            self.history.append(castles.Round(numbers[: len(self.values)], numbers[len(self.values):]))
        return [castles.Battle(self.values.copy(), self.soldiers, self.rounds, self.history)]


class Rpg(Game):
    name = "rpg"
    methods = {"loadout": "encounter"}
    answers = (native.writer(NAMES),)
    read_names = native.reader(NAMES)

    def arguments(self, given: Wire) -> Sequence[Any]:
        numbers, names = read_numbers((given[0], b"")), Rpg.read_names((b"", given[1]))
        slots = list(rpg.Slot)
        columns = zip(names, numbers[5::4], numbers[6::4], numbers[7::4], numbers[8::4])
        shop = [rpg.Item(name, slots[slot], cost, damage, armor) for name, slot, cost, damage, armor in columns]
        return [rpg.Encounter(list(rpg.Goal)[numbers[0]], numbers[1], rpg.Fighter(*numbers[2:5]), shop)]


OWN_GAMES = {game.name: game for game in (Cakes(), Castles(), Rpg())}
