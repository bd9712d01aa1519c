"""RPG: buy a loadout in a shop, then fight a boss. After Advent of Code 2015, day 21."""

from typing import NamedTuple, Sequence

from .named import Named


class Slot(Named):
    weapon = "weapon"
    armor = "armor"
    ring = "ring"


class Goal(Named):
    cheapest_win = "cheapest_win"
    costliest_loss = "costliest_loss"


class Item(NamedTuple):
    name: str
    slot: Slot
    cost: int
    damage: int
    armor: int


class Fighter(NamedTuple):
    hit_points: int
    damage: int
    armor: int


class Encounter(NamedTuple):
    goal: Goal
    hit_points: int  # yours
    boss: Fighter
    shop: list[Item]


Loadout = list[str]  # the names of the items to buy


def find_item(shop: Sequence[Item], name: str) -> Item | None:
    return next((item for item in shop if item.name == name), None)


def _items(encounter: Encounter, loadout: Sequence[str]) -> list[Item]:
    return [item for item in encounter.shop if item.name in loadout]


def is_legal(encounter: Encounter, loadout: Sequence[str]) -> bool:
    """Exactly one weapon, at most one armor and at most two rings. The shop has one of each item."""
    slots = [item.slot for item in _items(encounter, loadout)]
    return (
        len(slots) == len(loadout)
        and slots.count(Slot.weapon) == 1
        and slots.count(Slot.armor) <= 1
        and slots.count(Slot.ring) <= 2
    )


def cost(encounter: Encounter, loadout: Sequence[str]) -> int:
    return sum(item.cost for item in _items(encounter, loadout))


def equip(encounter: Encounter, loadout: Sequence[str]) -> Fighter:
    """You, wearing the loadout."""
    items = _items(encounter, loadout)
    return Fighter(encounter.hit_points, sum(item.damage for item in items), sum(item.armor for item in items))


def blow(attacker: Fighter, defender: Fighter) -> int:
    """The hit points that one blow removes: always at least 1."""
    return max(1, attacker.damage - defender.armor)


def blows_to_defeat(attacker: Fighter, defender: Fighter) -> int:
    return (defender.hit_points - 1) // blow(attacker, defender) + 1


def player_wins(player: Fighter, boss: Fighter) -> bool:
    """The player strikes first, and so wins a race of equal length."""
    return blows_to_defeat(player, boss) <= blows_to_defeat(boss, player)


def meets_goal(encounter: Encounter, loadout: Sequence[str]) -> bool:
    """Whether the fight ends as the goal asks, at whatever price."""
    return player_wins(equip(encounter, loadout), encounter.boss) == (encounter.goal == Goal.cheapest_win)
