"""How one family is playing: what is sensed, what is tapped, and which pieces the companion plays."""

from enum import StrEnum
from typing import NamedTuple

from companion.engine.wheel import Wheel


class Spinning(StrEnum):
    SENSED = "sensed"
    KEYED = "keyed"
    """Each face has a key, or a tile that the prompt asks for, which they press after a spin."""
    STAND_IN = "stand-in"
    UNSENSED = "unsensed"


class Way(StrEnum):
    """Only on the rig do its sensors count."""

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

    @property
    def brief_wordings(self) -> tuple[str, ...]:
        """The same, once a prompt's buttons have been explained."""
        return ("screen", "brief.screen", *self.wordings[1:]) if self.is_tapped else ("brief",)


class Setting(NamedTuple):
    way: Way = Way.RIG
    spinning: Spinning = Spinning.UNSENSED
    """A sensed spinner is unsensed while its sensor has failed."""
    has_dial: bool = False
    lost: frozenset[str] = frozenset()
    roles: frozenset[str] = frozenset()
    """Those of the rig's reeds."""

    @property
    def is_face_told(self) -> bool:
        """Whether a child gives each spin's face, by a key or a tap."""
        return self.spinning is Spinning.KEYED or (self.spinning is Spinning.UNSENSED and self.way.is_tapped)

    def knows_spins(self, wheel: Wheel | None) -> bool:
        """Whether the companion has what each spin is from the rig. A sensor needs the wedges for that."""
        return wheel is not None if self.spinning is Spinning.SENSED else self.spinning is not Spinning.UNSENSED

    def stands_in(self, piece: str) -> bool:
        return piece in self.lost or self.way is Way.NO_BOX
