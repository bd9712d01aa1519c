from share import share_out


class Player:
    def allocation(self, battle):
        return share_out(battle.soldiers, battle.values)
