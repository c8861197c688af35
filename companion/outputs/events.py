"""The one stream of events that every output follows."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from companion.base.phrase import Phrase
from companion.base.phrasebook import Phrasebook
from companion.engine.cues import Backdrop, Show
from companion.engine.runner import Runner
from companion.store.match import Change, Match
from companion.store.settings import Settings
from hw.devices import Colour
from hw.events import SEAT_BUTTONS


class Effect(NamedTuple):
    show: Show
    seat: int | None = None


class Details(NamedTuple):
    """What only a screen has room for."""

    standing: tuple[Phrase, ...] = ()
    seat_notes: tuple[tuple[Phrase, ...], ...] = ()
    pictures: Mapping[str, Phrase] = MappingProxyType({})
    is_sample: bool = False


class Display(NamedTuple):
    """What stays on show until the next cue."""

    ask: tuple[Phrase, ...]
    players: tuple[str, ...] = ()
    lit: tuple[int, ...] = ()
    live: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()
    is_question: bool = False
    details: Callable[[], Details] = Details
    runner: Runner | None = None
    runner_began: float = 0.0
    """On the loop's clock."""
    place: Backdrop | None = None
    buttons: tuple[str, ...] = SEAT_BUTTONS
    """Each seat's real button, and so its colour. Those beyond the players are free."""


class Cue(NamedTuple):
    """Something to show and say."""

    display: Display
    say: tuple[Phrase, ...]
    effects: tuple[Effect, ...]
    interrupts: bool
    """Whether it makes stale whatever is still being said."""
    book: Phrasebook
    serial: int
    settings: Settings
    later: tuple[Phrase, ...] = ()
    """The rest of a long speech. Cues of their own will say it, but a screen can show it now."""

    def words(self, *phrases: Phrase) -> str:
        """Every output gets the same wording for the same cue."""
        # A turn is often a fixed number of cues, and a plain count would give each player one wording for ever.
        return self.book.say_all(phrases, self.serial * 2654435761 >> 16)

    def caption(self, *phrases: Phrase) -> str:
        """For reading, where no voice shows that it is the villain or the friend who speaks."""
        speaker = self.book.said(f"cast.{phrases[0].key.partition('.')[0]}", "") if phrases else ""
        return f"{speaker}: {self.words(*phrases)}" if speaker else self.words(*phrases)

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(self.words(what) for what in self.say)


class Flash(NamedTuple):
    """A button has gone down. What it means is not yet known."""

    button: str


class Aside(NamedTuple):
    """A remark for a screen, not worth speaking."""

    words: str


class Trouble(NamedTuple):
    """The details of a fault, for the grown-up."""

    message: str


class Frame(NamedTuple):
    """The lights have changed. The colours are before dimming."""

    pixels: tuple[Colour, ...]


class Stored(NamedTuple):
    """The game on the table is another, or has changed. It is in the journal, and not yet announced."""

    match: Match | None
    """None: no game is on the table."""
    change: Change | None = None
    """None for a game that has just come to the table."""


Event: TypeAlias = Cue | Flash | Aside | Trouble | Frame | Stored


class Output:
    """It is given each event on the loop, and must not block."""

    def follow(self, event: Event) -> None:
        """Take an event, or ignore it."""

    @property
    def is_busy(self) -> bool | None:
        """Whether it is still speaking. None for an output that has no voice."""
        return None

    def close(self) -> None:
        """The companion is stopping."""
