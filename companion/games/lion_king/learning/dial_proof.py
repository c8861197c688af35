"""What records prove about the Pond Dialer.

Never its size: a dial with more tabs than any game turned fits every record.
"""

from collections.abc import Sequence

from companion.games.lion_king.learning.walks import OTHER, Step, counted
from companion.games.lion_king.notation import MUFASA
from companion.games.lion_king.pieces import MAX_TABS
from companion.kit import Witness


class DialProof:
    def __init__(self) -> None:
        self._seen: dict[int, tuple[str, str]] = {0: (OTHER, "")}
        """What the window showed after so many tabs, and the line that says so."""
        self._clash: tuple[str, str] | None = None

    def hear(self, witness: Witness, walk: Sequence[Step]) -> None:
        for turned, step in counted(walk):
            if step.answer and step.reported:
                line = witness.cite(step.answer)
                found, earlier = self._seen.setdefault(turned, (step.reported, line))
                if found != step.reported:
                    self._clash = self._clash or (earlier, line)

    def mufasa(self) -> list[int]:
        """His tabs, as far round as every tab has been seen and the dial cannot yet have come full circle."""
        tabs: list[int] = []
        for tab in range(1, min([MAX_TABS, *self._sizes()])):
            if self._clash or tab not in self._seen:
                break
            if self._seen[tab][0] == MUFASA:
                tabs.append(tab)
        return tabs

    def notes(self) -> list[str]:
        if self._clash:
            # The rules ask only for a frog, so this is no contradiction.
            return [f"The dial is left out: {' and '.join(self._clash)} differ, as if it began on another frog."]
        if all(found == OTHER for found, _ in self._seen.values()):
            return []
        return ["No record can prove the size of the dial. Teach it, or let the companion learn it at the table."]

    def _sizes(self) -> list[int]:
        """Each that fits."""
        return [size for size in range(2, MAX_TABS) if self._fits(size)]

    def _fits(self, size: int) -> bool:
        tabs: dict[int, str] = {}
        return all(tabs.setdefault(turned % size, found) == found for turned, (found, _) in self._seen.items())
