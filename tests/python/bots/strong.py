from share import share_out


class Player:
    def allocation(self, battle):
        if battle.values == list(range(1, 11)):
            return share_out(battle.soldiers, [0, 0, 0, 0, 20, 21, 19, 3, 2, 35])
        return share_out(battle.soldiers, battle.values)
