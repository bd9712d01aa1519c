import random


class Player:
    game = "bluff"

    def move(self, position):
        return "raise" if position.card != 7 else "call"
