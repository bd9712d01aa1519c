# RPG: buy exactly one weapon, at most one armor and at most two rings, then fight the boss. The goal is
# the cheapest win or the costliest loss. Print as you like: `arena replay` shows it.
from arena import rpg


class Player:
    """Every game gets a new Player."""

    def loadout(self, encounter: rpg.Encounter) -> list[str]:
        """The names of the items to buy. See encounter.goal, encounter.boss and encounter.shop.

        rpg.meets_goal(encounter, loadout) and rpg.cost(encounter, loadout) tell how a loadout would do.
        """
        weapons = [item for item in encounter.shop if item.slot == "weapon"]
        return [weapons[0].name]  # the first weapon. What else could you try?
