"""The answerer that gives meaning to buttons and sensors. Each game subclasses `Controls`."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from companion.base.phrase import Phrase
from companion.engine.meanings import Choice, Meaning, Play, Say
from companion.engine.moves import Move
from companion.engine.ply import Ply
from companion.engine.sights import Evidence, Sight
from companion.engine.tiles import Tile, Tiles

S = TypeVar("S")
P = TypeVar("P")

PICTURES = ("a", "b", "c")
SAME_TURN_SECONDS = 10.0
"""With no spins to go by, two reports from one player this close together are about one turn."""


class Spinning(Enum):
    SENSED = auto()
    STAND_IN = auto()
    UNSENSED = auto()


class Way(StrEnum):
    """How the family is playing. Only on the rig do its sensors count."""

    RIG = "rig"
    PADS = "pads"
    """Their own box and buttons with no sensors, such as gamepads."""
    BOX = "box"
    """Their own box, and taps on a page."""
    NO_BOX = "no-box"
    """A page alone: the companion plays every piece."""

    @property
    def is_tapped(self) -> bool:
        return self in (Way.BOX, Way.NO_BOX)

    @property
    def wordings(self) -> tuple[str, ...]:
        """The tables of the phrase files that reword the rest, the last winning."""
        return ("screen", "no-box") if self is Way.NO_BOX else ("screen",) if self is Way.BOX else ()


class Senses(Protocol):
    """What the rig can tell a game just now."""

    @property
    def way(self) -> Way: ...

    @property
    def spinning(self) -> Spinning:
        """A sensed spinner is unsensed while its sensor has failed."""

    @property
    def line_degrees(self) -> float: ...

    @property
    def has_dial(self) -> bool: ...

    @property
    def is_dial_home(self) -> bool | None:
        """None if the dial has no index."""

    @property
    def is_by_ear(self) -> bool:
        """Whether the voice calls the moment to press, for want of a strip to run a light along."""

    def reeds(self, role: str) -> list[bool]:
        """Whether each reed with this role is closed."""

    def stands_in(self, piece: str) -> bool:
        """Whether the owner has lost this piece, so that the companion plays its part."""


class Piece(NamedTuple):
    """Something in the box that the companion can replace. Its name is the phrase `piece.NAME`."""

    name: str
    printed: int = 0
    """How many to print. 0 for a piece that the companion plays."""


@dataclass(frozen=True)
class Moment(Generic[S, P]):
    """The table as an input finds it."""

    head: Ply[S, P]
    senses: Senses
    now: float
    since_move: float
    """Seconds since the game last changed."""
    seed: int
    hints: bool = True
    drawn: Sequence[Ply[S, P]] = ()
    """Each move that a stand-in has given, in force or not, at its draw's number."""
    evidence: Evidence = field(default_factory=Evidence)

    @property
    def has_lost_the_turn(self) -> bool:
        """Whether turns may have gone by unseen since the last move."""
        return self.senses.spinning is Spinning.UNSENSED and self.since_move >= SAME_TURN_SECONDS

    def draw(self) -> float:
        """A stand-in's chance, from 0 up to 1. A game's nth draw is fixed, so undo gives no second roll."""
        return random.Random(f"{self.seed}/{self.head.draws}").random()

    def earlier_try(self) -> Move | None:
        """What this player's try came to before it was taken back. A timed press gets no second go either."""
        for ply in self.drawn[self.head.draws : self.head.draws + 1]:
            if ply.parent.prompt.actor == self.head.prompt.actor and ply.move in self.head.prompt.options:
                return ply.move
        return None


class Controls(Generic[S, P]):
    """One is made for each game at a table, and may remember what is not worth storing.

    As it stands, the three picture buttons give the prompt's first three options.
    """

    pieces: tuple[Piece, ...] = ()
    role_help = "none"
    """The roles that a reed may have, for an error message."""

    @classmethod
    def knows_role(cls, role: str) -> bool:
        return False

    def seat(self, at: Moment[S, P], seat: int) -> Meaning:
        return None

    def picture(self, at: Moment[S, P], button: str) -> Meaning:
        chosen = dict(zip(PICTURES, at.head.prompt.options, strict=False)).get(button)
        return Play(at.head.play(chosen).settle()) if chosen else None

    def tick(self, at: Moment[S, P]) -> Meaning:
        """The tick, when no question is open."""
        return Say()

    def spun(self, at: Moment[S, P], degrees: float) -> Meaning:
        return None

    def turned(self, at: Moment[S, P], tabs: int) -> Meaning:
        return None

    def dial_index(self, at: Moment[S, P], is_home: bool) -> Meaning:
        return None

    def reed(self, at: Moment[S, P], role: str, is_closed: bool) -> Meaning:
        return None

    def follow_up(self, at: Moment[S, P]) -> Ply[S, P]:
        """Called with each new head before it is stored, so that a sensor may answer the prompt it brings."""
        return at.head

    def tiles(self, at: Moment[S, P]) -> Tiles:
        """What a screen offers. As it stands, each of the prompt's options."""
        return Tiles([Tile(option) for option in at.head.prompt.options], is_plain=True)

    def tapped(self, at: Moment[S, P], move: Move) -> Meaning:
        """A move from a tile that has no meaning of its own, or from a scene."""
        return Play(at.head.play(move).settle())

    def stand_ins(self, at: Moment[S, P]) -> Mapping[str, Phrase]:
        """For a screen: each move that a stand-in would finish just now, less its drawn words, with a label."""
        return {}

    def stand_in(self, at: Moment[S, P], stem: str) -> Meaning:
        """Draw and play one of `stand_ins`."""
        return None

    def sights(self, at: Moment[S, P]) -> Iterable[Sight]:
        """What a child could be asked to look at just now, the most important first."""
        return ()

    def fixes(self, at: Moment[S, P]) -> Sequence[Choice]:
        """What the grown-up's menu can put right."""
        return ()
