"""The generators of random numbers that are seeded again for each game."""

import random
from typing import Any, Callable

seed_plainly = random.seed  # before it is replaced for the bot
generators: list[tuple[Callable[[int], Any], Callable[[], Any]]] = [(seed_plainly, random.random)]
is_loading = False


def adopt(seed: Callable[[int], Any], draw: Callable[[], Any]) -> None:
    """For one that the bot makes with no seed. If it does so as it loads, the generator outlives each game."""
    if is_loading and len(generators) < 100:
        generators.append((seed, draw))


def seed_all(seed: int) -> None:
    for number, (seed_one, _) in enumerate(generators):
        seed_one((seed + number) % 2**64)


def was_left_alone(seed: int) -> bool:
    following = [draw() for _, draw in generators]
    seed_all(seed)
    return following == [draw() for _, draw in generators]
