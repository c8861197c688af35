"""A running light: the stand-in for a piece that takes aim."""

from typing import NamedTuple


class Runner(NamedTuple):
    """It goes to and fro along the strip. Places run from 0 to 1."""

    targets: tuple[float, ...]
    reach: float
    """How far from a target's middle still hits it."""
    seconds: float = 2.0
    """From one end to the other."""

    def place(self, elapsed: float) -> float:
        """Where it is, this long after the last move."""
        return 1 - abs(elapsed / self.seconds % 2 - 1)

    def target_at(self, place: float) -> int | None:
        return next((number for number, target in enumerate(self.targets) if abs(place - target) <= self.reach), None)
