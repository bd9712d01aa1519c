# Castles: spread your soldiers over the castles without seeing the other side's. More soldiers take a
# castle's points, and more points win. Print as you like: `arena replay` shows it.
from arena.castles import Battle


class Player:
    """Every game gets a new Player."""

    def allocation(self, battle: Battle) -> list[int]:
        """One number for each of battle.values, none negative, adding up to exactly battle.soldiers.

        battle.history holds the earlier battles of this game.
        """
        soldiers = [0] * len(battle.values)
        soldiers[-1] = battle.soldiers  # all to the last castle. How many points does it take to win?
        return soldiers
