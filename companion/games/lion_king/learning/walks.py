"""A game as the walks that it took: Simba's along each leg, and the dial's round the Pond."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.games.lion_king import notation
from companion.games.lion_king.board import Head
from companion.games.lion_king.pieces import BLANK, NALA
from companion.games.lion_king.state import Phase
from companion.kit import Source

DIAL = "dial"
STOP = "stop"
OTHER = "other"
_UNREPORTED = (Source.ASSUMED, Source.BOARD)


class Step(NamedTuple):
    """One spin that may have moved Simba or the dial."""

    least: int
    most: int | None
    """None for a spin that nobody reported, which may stand for any number of turns."""
    answer: Head | None = None
    """Its `landed` or `dial`."""

    @property
    def found(self) -> str | None:
        """What the answer says was there, whoever gave it."""
        if self.answer is None:
            return None
        (word,) = self.answer.move.words
        return word if self.answer.move.verb == DIAL or word in (BLANK, NALA) else STOP

    @property
    def reported(self) -> str | None:
        """The same, if somebody or some sensor saw it."""
        return self.found if self.answer and self.answer.source in (Source.PERSON, Source.SENSOR) else None


def walks(head: Head) -> dict[str, list[Step]]:
    """Under the name of the stop that each leg leads to, and `DIAL`."""
    found: dict[str, list[Step]] = {}
    spun = Step(0, 0)
    for ply in reversed(list(head.backwards())):
        if ply.move.verb not in ("spin", "landed", DIAL):
            continue
        before = ply.parent.state
        walk = found.setdefault(DIAL if before.phase is Phase.POND else before.next_stop.value, [])
        if ply.move.verb != "spin":
            walk[-1] = spun._replace(answer=ply)
        elif ply.source in _UNREPORTED or notation.is_numbered(ply.move):
            count = notation.count_of(ply.move)
            spun = Step(0, None) if ply.source in _UNREPORTED else Step(count or 1, count or len(notation.NUMBERS))
            # A fix of the turn can leave a spin unanswered, and then it may not have been moved at all.
            walk.append(spun._replace(least=0))
    return found


def counted(walk: Iterable[Step]) -> Iterator[tuple[int, Step]]:
    """Each step and the place that it reached, for as long as the count is known."""
    place = 0
    for step in walk:
        if step.least != step.most:
            return
        place += step.least
        yield place, step
