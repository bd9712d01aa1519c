from functools import cache


@cache
def mover_wins(cakes, last):
    if cakes == 0 or (cakes, last) == (1, 1):
        return True
    if cakes > 8:
        return mover_wins(5 + (cakes - 5) % 4, last)
    return any(not mover_wins(cakes - take, take) for take in (1, 2, 3) if take <= cakes and take != last)


class Player:
    def __init__(self, cakes):
        pass

    def firstmove(self, cakes):
        return mover_wins(cakes, 0)

    def move(self, cakes, last):
        for take in (1, 2, 3):
            if take <= cakes and take != last and not mover_wins(cakes - take, take):
                return take
        return 2 if last == 1 else 1
