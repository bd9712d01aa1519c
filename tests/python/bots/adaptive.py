from share import share_out


class Player:
    def allocation(self, battle):
        if not battle.history:
            return share_out(battle.soldiers, battle.values)
        expected = battle.history[-1].theirs
        bargains = sorted(range(len(expected)), key=lambda castle: -battle.values[castle] / (expected[castle] + 1))
        soldiers = [0] * len(expected)
        for castle in bargains:
            if expected[castle] < battle.soldiers - sum(soldiers):
                soldiers[castle] = expected[castle] + 1
        soldiers[bargains[0]] += battle.soldiers - sum(soldiers)
        return soldiers
