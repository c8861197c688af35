"""Finding the legs that fit walks whose counts are only partly known.

A set of places is an integer with a bit for each. Place 0 is the last stop, and `length + 1` is the next one.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from companion.games.lion_king.learning.walks import STOP
from companion.games.lion_king.pieces import BLANK, NALA

EFFORT = 2_000_000
"""Steps to try for one leg. Such a puzzle can be made as hard as one likes, and games as played take a few thousand."""


class TooHard(Exception):
    """The effort is spent."""


class Hop(NamedTuple):
    least: int
    most: int | None
    found: str | None


Trail: TypeAlias = tuple[Hop, ...]
"""One game's hops along the leg, from place 0."""


class Maybe(NamedTuple):
    """The spaces that may be blank, and those that may be Nala's."""

    blank: int
    nala: int

    @classmethod
    def anything(cls, length: int) -> "Maybe":
        return cls((2 << length) - 2, (2 << length) - 2)

    def given(self, kind: str, places: int) -> "Maybe":
        return Maybe(self.blank, self.nala & ~places) if kind == BLANK else Maybe(self.blank & ~places, self.nala)

    def of(self, kind: str) -> int:
        return self.blank if kind == BLANK else self.nala


class Search:
    def __init__(self) -> None:
        self._effort = EFFORT

    def proved(self, trails: Sequence[Trail], lengths: Iterable[int]) -> tuple[list[int], Maybe] | None:
        """The shortest two of `lengths` that fit, and what each space is on some leg that does. None if none fits."""
        fitting: list[int] = []
        blank = nala = 0
        for length in lengths:
            anything = Maybe.anything(length)
            if (leg := self.fit(trails, length, anything)) is None:
                continue
            fitting.append(length)
            # A space that is missing from the shortest leg is proved to be nothing.
            spaces = Maybe.anything(fitting[0]).blank
            blank, nala = blank | leg.blank, nala | leg.nala
            for place in (1 << place for place in range(1, fitting[0] + 1)):
                missing = NALA if not nala & place else BLANK if not blank & place else None
                if missing and (leg := self.fit(trails, length, anything.given(missing, place))):
                    blank, nala = blank | leg.blank, nala | leg.nala
            if len(fitting) > 1 and blank & nala & spaces == spaces:
                break
        return (fitting[:2], Maybe(blank, nala)) if fitting else None

    def fit(self, trails: Sequence[Trail], length: int, maybe: Maybe) -> Maybe | None:
        """Narrow `maybe` until every trail can be walked, whatever the spaces that are still open turn out to be."""
        untried = [(maybe, trails)]
        while untried:
            maybe, trails = untried.pop()
            if (narrowed := self._narrow(trails, length, maybe)) is None:
                continue
            maybe, trails, guess = narrowed
            if guess is None:
                return maybe
            kind, place = guess
            untried += [(maybe.given(one, place), trails) for one in (NALA if kind == BLANK else BLANK, kind)]
        return None

    def _narrow(
        self, trails: Sequence[Trail], length: int, maybe: Maybe
    ) -> tuple[Maybe, Sequence[Trail], tuple[str, int] | None] | None:
        """Settle each space that some trail must land on. Also gives the trails still in doubt, and a guess to try."""
        while True:
            before, doubtful, guesses = maybe, [], []
            for trail in trails:
                if self._walk(trail, length, Maybe(maybe.blank & ~maybe.nala, maybe.nala & ~maybe.blank)):
                    continue
                if not (landings := self._walk(trail, length, maybe)):
                    return None
                doubtful.append(trail)
                for hop, places in zip(trail, _that_lead_on(trail, length, landings), strict=True):
                    if hop.found in (BLANK, NALA) and (undecided := places & before.blank & before.nala):
                        guesses.append((places.bit_count(), hop.found, undecided & -undecided))
                        if places.bit_count() == 1 and places & maybe.of(hop.found):
                            maybe = maybe.given(hop.found, places)
            trails = doubtful
            if maybe == before:
                return maybe, trails, min(guesses)[1:] if guesses else None

    def _walk(self, trail: Trail, length: int, maybe: Maybe) -> list[int]:
        """Where each hop can end. Empty if the trail cannot be walked."""
        self._effort -= len(trail) * (1 + length // 200)
        if self._effort < 0:
            raise TooHard
        stop = 2 << length
        places, landings = 1, []
        for least, most, found in trail:
            reached = -((places & -places) << least) if most is None else _spread(places << least, most - least)
            places = reached & (stop - 1) | (stop if reached >> (length + 1) else 0)
            if found:
                places &= stop if found == STOP else maybe.of(found)
            if not places:
                return []
            landings.append(places)
        return landings


def _spread(places: int, by: int) -> int:
    for _ in range(by):
        places |= places << 1
    return places


def _that_lead_on(trail: Trail, length: int, landings: list[int]) -> list[int]:
    """Keep the landings from which the rest of the trail can be walked."""
    for index in range(len(trail) - 1, 0, -1):
        (least, most, _), after = trail[index], landings[index]
        if after >> (length + 1):
            # The stop catches every count that would pass it.
            after |= -(2 << length)
        if most is not None:
            landings[index - 1] &= _spread(after, most - least) >> most
        elif after > 0:
            landings[index - 1] &= ((1 << after.bit_length()) - 1) >> least
    return landings
