class Player:
    def allocation(self, battle):
        each, extra = divmod(battle.soldiers, len(battle.values))
        return [each] * (len(battle.values) - extra) + [each + 1] * extra
