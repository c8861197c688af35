"""The legs of the path and the Pond Dialer, as far as they are known."""

from collections.abc import Mapping
from typing import NamedTuple

BLANK = "blank"
NALA = "nala"
UNKNOWN = "?"
AND_SO_ON = "..."
MAX_TABS = 200
MAX_SPACES = 200


class Leg(NamedTuple):
    """The spaces between two stops."""

    spaces: tuple[str, ...] = ()
    is_whole: bool = False

    @classmethod
    def of(cls, known: Mapping[int, str], length: int | None) -> "Leg":
        """Spaces are counted from 1."""
        last = max(known, default=0) if length is None else length
        return cls(tuple(known.get(place, UNKNOWN) for place in range(1, last + 1)), length is not None)

    @property
    def known(self) -> dict[int, str]:
        return {place: space for place, space in enumerate(self.spaces, 1) if space != UNKNOWN}

    @property
    def is_known(self) -> bool:
        return self.is_whole and UNKNOWN not in self.spaces

    @property
    def words(self) -> list[str]:
        """As a board file has it."""
        return list(self.spaces) if self.is_whole else [*self.spaces, AND_SO_ON]


class Pond(NamedTuple):
    tabs: int | None = None
    mufasa: tuple[int, ...] = ()

    def tabs_to_mufasa(self, turned: int) -> int | None:
        """From a dial that has been turned this far from its frog. 0 if he is in the window."""
        if self.tabs:
            return min(((tab - turned) % self.tabs for tab in self.mufasa), default=None)
        return min((tab - turned for tab in self.mufasa if tab >= turned), default=None)
