"""What reaches the companion from the table. A press, a sensor and a tap on the same picture make the same report."""

from enum import StrEnum
from typing import NamedTuple

from companion.engine.moves import Move

ME, TICK = "me", "ok"
ROLLS = ("spin", "roll")
"""The prompts that begin an ordinary turn."""


class Report(NamedTuple):
    what: str
    """`ME` for a child's own button, `TICK`, a picture's button, or a word of the game's own, such as `spin 3`."""
    who: int | None = None
    """A seat, if it is known."""
    is_sensed: bool = False
    drawn: Move | None = None
    """What a stand-in made of this press."""


class Habit(StrEnum):
    """Why a report would be made. How often it then is, is for the follower to know."""

    NEWS = "news"
    """Something good has happened, and the voice has not said so."""
    ASKED = "asked"
    """The prompt asks for it."""
    MAYBE = "maybe"
    """Some children do, and nobody has to."""
    SENSED = "sensed"
    TAPPED = "tapped"
    """The face of their own spinner, on a page or a key."""
    DRAWN = "drawn"
    """A press for a stand-in, which then chooses the move."""
    ALWAYS = "always"
    """The move is not worth thinking of without it."""
    GO = "go"
    """A child's own button as their turn begins."""


class Signal(NamedTuple):
    """A report that a move would cause."""

    what: str
    who: int | None = None
    habit: Habit = Habit.NEWS
    asks: str | None = None
    """For `ASKED`: the prompt that asks for it."""

    def fits(self, report: Report) -> bool:
        return self.what == report.what and (
            self.who in (None, report.who) or (report.who is None and self.habit is Habit.NEWS)
        )
