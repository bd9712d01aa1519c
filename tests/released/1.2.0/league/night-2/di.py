import random


class Player:
    game = "bluff"

    def move(self, position):
        return "fold"
