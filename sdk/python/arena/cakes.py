"""Cakes: players take turns at a pile, and whoever eats the last, poisoned cake loses."""

most_per_turn = 3


def is_legal(cakes: int, last: int, take: int) -> bool:
    """A turn takes 1, 2 or 3 cakes, no more than remain, and not what the opponent just took."""
    return 1 <= take <= most_per_turn and take <= cakes and take != last


def legal_moves(cakes: int, last: int) -> list[int]:
    """Smallest first. Empty only with 1 cake left after a 1: that turn is skipped."""
    return [take for take in (1, 2, 3) if take <= cakes and take != last]
