import random


class Player:
    game = "bluff"

    def move(self, position):
        return "raise" if random.randint(1, 10) <= position.card else "fold"
