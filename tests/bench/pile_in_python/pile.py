from dataclasses import dataclass


@dataclass(frozen=True)
class Position:
    game = "pile"
    stones: int

    def moves(self) -> list[int]:
        return [take for take in (1, 2) if take <= self.stones]

    def after(self, move: int) -> "Position":
        return Position(self.stones - move)

    def outcome(self) -> str:
        return "loss"
