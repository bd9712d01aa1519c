from dataclasses import dataclass


@dataclass(frozen=True)
class Position:
    game = "guess"
    seat: int
    round: int

    def moves(self) -> list[int]:
        return list(range(1, 21))
