"""Castles (Colonel Blotto): both sides spread their soldiers unseen, and more soldiers take a castle."""

from typing import NamedTuple, Sequence

from .named import Named

Allocation = list[int]  # how many soldiers go to each castle


class Round(NamedTuple):
    mine: Allocation
    theirs: Allocation


class Battle(NamedTuple):
    values: list[int]  # what each castle is worth
    soldiers: int = 100
    rounds: int = 1  # battles in this game
    history: Sequence[Round] = ()  # the earlier battles of this game


class Outcome(Named):
    win = "win"
    lose = "lose"
    tie = "tie"


def is_legal(battle: Battle, allocation: Sequence[int]) -> bool:
    """One whole number per castle, none negative, adding up to exactly the soldiers."""
    return (
        len(allocation) == len(battle.values)
        and all(isinstance(soldiers, int) and soldiers >= 0 for soldiers in allocation)
        and sum(allocation) == battle.soldiers
    )


def margin(values: Sequence[int], mine: Sequence[int], theirs: Sequence[int]) -> int:
    """My points minus theirs. A castle with equal numbers is split, so it adds nothing."""
    return sum(value * ((a > b) - (a < b)) for value, a, b in zip(values, mine, theirs, strict=True))


def fight(values: Sequence[int], mine: Sequence[int], theirs: Sequence[int]) -> Outcome:
    lead = margin(values, mine, theirs)
    if lead == 0:
        return Outcome.tie
    return Outcome.win if lead > 0 else Outcome.lose
