from dataclasses import dataclass
from random import Random

with open("data/allowed.txt") as file:
    ALLOWED = file.read().split()


@dataclass(frozen=True)
class Position:
    game = "words"
    tried: tuple[str, ...]

    def why_illegal(self, move: str) -> str:
        return "" if move in ALLOWED else "that is not a word"

    def random_move(self, random: Random) -> str:
        return random.choice(ALLOWED)
