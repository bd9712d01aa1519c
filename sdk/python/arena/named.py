"""The base of the SDK's enumerations."""

from enum import Enum


class Named(str, Enum):
    """Each member is equal to its name, and prints as it: `item.slot == "ring"`."""

    def __str__(self) -> str:
        return self.name
