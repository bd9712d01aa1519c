"""Turns the messages of cakes, castles and RPG into calls of a Player's methods, and its answers back."""

from typing import Any, NoReturn

from arena import castles, rpg

from .faults import Fault, in_words
from .native import Mailbox, Wire


class WrongType(TypeError):
    """A value, or a part of one, is not what the game takes. It is given that part, and what was wanted."""

    def __str__(self) -> str:
        return f"{in_words(self.args[0])} stands where {self.args[1]} is needed"

    def refuse(self, answer: object) -> NoReturn:
        part, wanted = self.args
        cause = f"returned {'' if part is answer else 'an answer with '}{in_words(part)}, where {wanted} is needed."
        if answer is None:
            cause += " A method gives None when it reaches its end without a return."
        elif isinstance(part, float):
            cause += " Divide with // rather than /, or use round()."
        elif isinstance(part, str) and wanted in ("a whole number", "True or False"):
            cause += " Leave out the quotes."
        raise Fault("illegal_move", cause)


def plain(value: Any) -> Any:
    """With Python's own numbers and lists in place of those of numpy or torch."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return [plain(part) for part in value] if isinstance(value, (list, tuple)) else value


def whole_number(value: Any, least: int = -(2**31), most: int = 2**31 - 1) -> int:
    if not isinstance(value, int):
        raise WrongType(value, "a whole number")
    if not least <= value <= most:
        raise WrongType(value, f"a number from {least:,} to {most:,}")
    return value


def items_of(value: Any, wanted: str) -> list[Any]:
    if isinstance(value, (str, bytes, dict)) or not hasattr(value, "__iter__"):
        raise WrongType(value, wanted)
    return list(value)


def text_of(value: object, wanted: str = "a string") -> str:
    if not isinstance(value, str):
        raise WrongType(value, wanted)
    return value


class Game:
    name: str
    methods: dict[str, str]  # with their parameters, in the order of their numbers
    opening = ""  # the parameter that a Player's constructor may have
    answered_by_a_number: int | None = None  # the method, if any, whose answer is one int

    def begin(self, opening: list[int]) -> None:
        pass

    def arguments(self, mailbox: Mailbox) -> list[Any]:
        raise NotImplementedError

    def answer(self, method: int, value: Any) -> Wire:
        raise NotImplementedError


class Cakes(Game):
    name = "cakes"
    methods = {"firstmove": "cakes", "move": "cakes, last"}
    opening = "cakes"
    answered_by_a_number = 1

    def arguments(self, mailbox: Mailbox) -> list[Any]:
        return mailbox.numbers[: mailbox.sizes[0]].tolist()

    def answer(self, method: int, value: Any) -> Wire:
        if method == 1:
            return [whole_number(value)], []
        # Solutions of the kata often answer with a number, such as a remainder.
        if not isinstance(value, int):
            raise WrongType(value, "True or False")
        return [1 if value else 0], []


class Castles(Game):
    name = "castles"
    methods = {"allocation": "battle"}

    def begin(self, opening: list[int]) -> None:
        self.soldiers, self.rounds, *self.values = opening
        self.history: list[castles.Round] = []

    def arguments(self, mailbox: Mailbox) -> list[Any]:
        numbers, _ = mailbox.read()
        if numbers:
            self.history.append(castles.Round(numbers[: len(self.values)], numbers[len(self.values):]))
        return [castles.Battle(self.values.copy(), self.soldiers, self.rounds, self.history)]

    def answer(self, method: int, value: Any) -> Wire:
        return [whole_number(soldiers) for soldiers in items_of(value, "a list of numbers")], []


class Rpg(Game):
    name = "rpg"
    methods = {"loadout": "encounter"}

    def arguments(self, mailbox: Mailbox) -> list[Any]:
        numbers, texts = mailbox.read()
        slots = list(rpg.Slot)
        columns = zip(texts, numbers[5::4], numbers[6::4], numbers[7::4], numbers[8::4])
        shop = [rpg.Item(name, slots[slot], cost, damage, armor) for name, slot, cost, damage, armor in columns]
        return [rpg.Encounter(list(rpg.Goal)[numbers[0]], numbers[1], rpg.Fighter(*numbers[2:5]), shop)]

    def answer(self, method: int, value: Any) -> Wire:
        return [], [text_of(name, "an item's name") for name in items_of(value, "a list of names")]


OWN_GAMES = {game.name: game for game in (Cakes(), Castles(), Rpg())}
