from arena.rpg import is_legal, meets_goal


class Player:
    def loadout(self, encounter):
        wants_to_win = encounter.goal == "cheapest_win"
        sign = -1 if wants_to_win else 1
        items = sorted(encounter.shop, key=lambda item: sign * (item.damage + item.armor) / (item.cost + 1))
        bought = [next(item.name for item in items if item.slot == "weapon")]
        for item in items:
            if wants_to_win and meets_goal(encounter, bought):
                break
            more = bought + [item.name]
            if is_legal(encounter, more) and (wants_to_win or meets_goal(encounter, more)):
                bought = more
        return bought
