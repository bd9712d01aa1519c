class Player:
    def firstmove(self, cakes):
        return True

    def move(self, cakes, last):
        return 1 if last != 1 else 2
