import share


class Player:
    def allocation(self, battle):
        unclaimed = battle.values
        total = sum(unclaimed)
        weights = [0] * len(unclaimed)
        while sum(weights) <= total / 2 and total > 0:
            enough = [value for value in unclaimed if sum(weights) + value > total / 2]
            castle = unclaimed.index(min(enough) if enough else max(unclaimed))
            weights[castle], unclaimed[castle] = unclaimed[castle], 0
        return share.share_out(battle.soldiers, weights)
