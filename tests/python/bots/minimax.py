"""Plays any small game of turns perfectly, and so names none."""

from functools import cache


@cache
def best(position):
    """The value for the side to move, and a move that gets it."""
    found = None
    for move in position.moves():
        value = -best(position.after(move))[0]
        if found is None or value > found[0]:
            found = value, move
        if value == 1:
            break
    return found or ({"win": 1, "tie": 0, "loss": -1}[position.outcome()], None)


class Player:
    def move(self, position):
        return best(position)[1]
