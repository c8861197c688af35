"""The answerer that gives meaning to buttons and sensors. Each game subclasses `Controls`."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypeVar

from companion.base.phrase import Phrase
from companion.engine.following.follower import Follower
from companion.engine.meanings import Choice, Meaning, Play, Say
from companion.engine.moves import Move
from companion.engine.ply import Ply
from companion.engine.setting import Setting, Spinning, Way
from companion.engine.tiles import Size, Tile

S = TypeVar("S")
P = TypeVar("P")

_MOST_TILES = 14
PICTURES = ("a", "b", "c")
COLOURS = ("red", "blue", "green", "yellow")
"""Of the buttons `seat1` to `seat4`."""
SAME_TURN_SECONDS = 10.0
"""With no spins to go by, a turn may have passed unseen in this long."""


class Senses(Protocol):
    """What the rig can tell a game just now."""

    @property
    def setting(self) -> Setting: ...

    @property
    def line_degrees(self) -> float: ...

    @property
    def is_dial_home(self) -> bool | None:
        """None if the dial has no index."""

    @property
    def is_by_ear(self) -> bool:
        """Whether the voice calls the moment to press, for want of a strip to run a light along."""

    def reeds(self, role: str) -> list[bool]:
        """Whether each reed with this role is closed."""


class Piece(NamedTuple):
    """Something in the box that the companion can replace. Its name is the phrase `piece.NAME`."""

    name: str
    printed: int = 0
    """How many to print. 0 for a piece that the companion plays."""
    pictures: tuple[str, ...] = ()
    """One for each, as a `Card` has it, in a game with no art of its own."""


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
    follower: Follower | None = None
    notes: Counter[object] = field(default_factory=Counter)
    """For the controls and the cues to share whatever is not worth storing."""

    @property
    def setting(self) -> Setting:
        return self.senses.setting

    @property
    def following(self) -> Follower:
        """For a game that declares its cardboard."""
        assert self.follower is not None
        return self.follower

    @property
    def has_cardboard(self) -> bool:
        return self.setting.way is not Way.NO_BOX

    @property
    def knows_spins(self) -> bool:
        return self.setting.knows_spins(self.head.board.wheel)

    @property
    def has_lost_the_turn(self) -> bool:
        """Whether to name anybody would be a guess."""
        is_unseen = self.setting.spinning is Spinning.UNSENSED and not self.setting.way.is_tapped
        is_stale = is_unseen and self.since_move >= SAME_TURN_SECONDS
        return is_stale or not self.following.is_sure_of_turn

    @property
    def pictures(self) -> tuple[str, ...]:
        """The picture buttons that may mean something in this turn or the next."""
        coming = {each.what for _, chance in self.following.told.coming for each in (*chance.signals, *chance.echoes)}
        return tuple(button for button in PICTURES if button in coming and self.has_cardboard)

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

    def colour(self, at: Moment[S, P], colour: str) -> Meaning:
        """Any coloured button, with a child or without. If this is None, it is its child's own."""
        return None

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

    def tiles(self, at: Moment[S, P]) -> list[Tile]:
        """What a screen offers. As it stands, each of the prompt's options."""
        options = enumerate(at.head.prompt.options)
        return [Tile(option, size=Size.BIG if place < _MOST_TILES else Size.RARE) for place, option in options]

    def stand_ins(self, at: Moment[S, P]) -> Mapping[str, Phrase]:
        """For a screen: each move that a stand-in would finish just now, less its drawn words, with a label."""
        return {}

    def stand_in(self, at: Moment[S, P], stem: str) -> Meaning:
        """Draw and play one of `stand_ins`."""
        return None

    def fixes(self, at: Moment[S, P]) -> Sequence[Choice]:
        """What the grown-up's menu can put right."""
        return ()
