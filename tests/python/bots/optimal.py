from itertools import product

import arena


class Player:
    def loadout(self, encounter):
        weapons, armors, rings = ([[item] for item in encounter.shop if item.slot == slot] for slot in arena.rpg.Slot)
        hands = [[], []] + rings
        pairs = [hands[left] + hands[right] for left in range(len(hands)) for right in range(left)]
        wants_to_win = encounter.goal == arena.rpg.Goal.cheapest_win

        def meets_goal(items):
            player = arena.rpg.Fighter(encounter.hit_points, sum(i.damage for i in items), sum(i.armor for i in items))
            return arena.rpg.player_wins(player, encounter.boss) == wants_to_win

        loadouts = [weapon + armor + pair for weapon, armor, pair in product(weapons, [[]] + armors, pairs)]
        loadouts.sort(key=lambda items: sum(item.cost for item in items), reverse=not wants_to_win)
        return [item.name for item in next(filter(meets_goal, loadouts))]
