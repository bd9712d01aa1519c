"""What games start from. `arena test-game` on this folder looks for mistakes in the game."""

from arena.game import RuleReader

from nim import Position


def openings(rules: RuleReader) -> list[Position]:
    """Reads the `rules` of a config or rubric. Each opening is played twice, with either side moving first."""
    return [Position(tuple(rules.numbers("heaps", [3, 4, 5], 1, 100)))]
