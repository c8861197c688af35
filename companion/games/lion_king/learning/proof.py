"""What records prove about one leg: all that is true of every leg on which they could have been played."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from companion.games.lion_king.learning.search import Hop, Maybe, Search, TooHard, Trail
from companion.games.lion_king.learning.walks import STOP, Step
from companion.games.lion_king.pieces import BLANK, MAX_SPACES, NALA, Leg
from companion.kit import BadInput, Witness

_LINES_NAMED = 12
_ADVICE = "Correct one of them, or end its line with `# assumed`"


class _Claim(NamedTuple):
    """A reported landing, and how far along the leg its spins put it."""

    line: str
    found: str
    least: int
    most: int | None

    def __str__(self) -> str:
        if self.found == STOP:
            return f"{self.line} reaches the stop within {self.most} {'step' if self.most == 1 else 'steps'}"
        return (
            f"{self.line} lands on {self.found} at space {self.least}{'' if self.most == self.least else ' or later'}"
        )


class LegProof:
    """Most of it needs only counting. Walks with an unknown count in them are left to a search."""

    def __init__(self, stop: str) -> None:
        self.is_exhaustive = True
        """False if the search was given up, so that more may be provable."""
        self.has_unknown_counts = False
        self._stop = stop
        self._spaces: dict[int, _Claim] = {}
        self._furthest: _Claim | None = None
        self._nearest_stop: _Claim | None = None
        self._trails: dict[Trail, list[str]] = {}
        """With the line of each hop's landing."""

    def hear(self, witness: Witness, walk: Sequence[Step]) -> None:
        """Raises `BadInput` if it contradicts an earlier one outright."""
        least: int = 0
        most: int | None = 0
        hops: list[Hop] = []
        lines: list[str] = []
        for step in walk:
            least, most = least + step.least, None if most is None or step.most is None else most + step.most
            hops.append(Hop(step.least, step.most, step.reported))
            if step.answer and step.reported:
                least = max(least, 1)
                lines += [""] * (len(hops) - len(lines) - 1) + [witness.cite(step.answer)]
                self._believe(_Claim(lines[-1], step.reported, least, most))
                self.has_unknown_counts |= least != most
        if lines:
            self._trails.setdefault(tuple(hops[: len(lines)]), lines)

    def leg(self) -> Leg:
        """Raises `BadInput` if no leg fits all that it has heard."""
        spaces = {place: claim.found for place, claim in self._spaces.items()}
        shortest = self._furthest.least if self._furthest else 0
        longest = self._nearest_stop.most - 1 if self._nearest_stop and self._nearest_stop.most else None
        counted = Leg.of(spaces, shortest if shortest == longest else None)
        if not self.has_unknown_counts:
            return counted
        if shortest <= MAX_SPACES:
            with suppress(TooHard):
                return self._searched()
        self.is_exhaustive = False
        return counted

    def _believe(self, claim: _Claim) -> None:
        if claim.found != STOP:
            if claim.least == claim.most and self._spaces.setdefault(claim.least, claim).found != claim.found:
                raise self._contradiction(f"{self._spaces[claim.least]}, but {claim}")
            if self._furthest is None or claim.least > self._furthest.least:
                self._furthest = claim
        elif claim.most and (self._nearest_stop is None or claim.most < (self._nearest_stop.most or 0)):
            self._nearest_stop = claim
        if self._furthest and self._nearest_stop and self._furthest.least >= (self._nearest_stop.most or 0):
            raise self._contradiction(f"{self._furthest}, but {self._nearest_stop}")

    def _searched(self) -> Leg:
        search, trails = Search(), list(self._trails)
        lengths = _lengths(trails)
        if self._nearest_stop is None:
            if not search.fit(trails, lengths[0], Maybe.anything(lengths[0])):
                raise self._blame()
            # With no end in sight, whatever follows an unreported spin may lie anywhere further on.
            trails = [start for trail in trails if (start := _bounded(trail))]
            lengths = _lengths(trails)
        if (proved := search.proved(trails, lengths)) is None:
            raise self._blame()
        fitting, maybe = proved
        spaces = {
            place: BLANK if maybe.blank >> place & 1 else NALA
            for place in range(1, fitting[0] + 1)
            if (maybe.blank ^ maybe.nala) >> place & 1
        }
        return Leg.of(spaces, fitting[0] if self._nearest_stop and len(fitting) == 1 else None)

    def _blame(self) -> BadInput:
        """Name a set of lines that cannot all be true, none of which could be left out."""
        search = Search()
        suspects = [(trail, hop) for trail, lines in enumerate(self._trails.values()) for hop in _said(lines)]
        guilty: list[tuple[int, int]] = []
        with suppress(TooHard):
            while not self._clash(search, guilty):
                enough = bisect_left(
                    range(len(suspects)), True, key=lambda n: self._clash(search, guilty + suspects[:n])
                )
                guilty, suspects = [suspects[enough - 1], *guilty], suspects[: enough - 1]
            suspects = []
        lines = list(self._trails.values())
        *others, last = [lines[trail][hop] for trail, hop in suspects + guilty]
        named = f"{'…; ' if others[_LINES_NAMED:] else ''}{'; '.join(others[-_LINES_NAMED:])} and {last}"
        return self._contradiction(f"no leg fits {named}, whatever the unknown spins were")

    def _clash(self, search: Search, claims: Collection[tuple[int, int]]) -> bool:
        kept, every = set(claims), list(self._trails)
        trails = [
            tuple(
                hop if (number, index) in kept else hop._replace(found=None) for index, hop in enumerate(every[number])
            )
            for number in sorted({number for number, _ in kept})
        ]
        return not any(search.fit(trails, length, Maybe.anything(length)) for length in _lengths(trails))

    def _contradiction(self, cause: str) -> BadInput:
        return BadInput(f"the records contradict each other on the way to the {self._stop}: {cause}. {_ADVICE}")


def _said(lines: Sequence[str]) -> list[int]:
    return [hop for hop, line in enumerate(lines) if line]


def _bounded(trail: Trail) -> Trail:
    return tuple(takewhile(lambda hop: hop.most is not None, trail))


def _lengths(trails: Sequence[Trail]) -> range:
    """The lengths worth trying. If no trail bounds it, one with room for them all to lie apart is as good as any."""
    reaches = [sum(hop.most or 1 for hop in trail) for trail in trails]
    is_bound = [trail[-1].found == STOP and _bounded(trail) == trail for trail in trails]
    if any(is_bound):
        return range(min(reach for reach, bound in zip(reaches, is_bound, strict=True) if bound))
    loose = sum(reach for reach, trail in zip(reaches, trails, strict=True) if _bounded(trail) != trail)
    room = max(reaches, default=0) + loose
    return range(room, room + 1)
