"""What the controls did, after debouncing and decoding."""

from enum import StrEnum
from typing import NamedTuple

SEAT_BUTTONS = ("seat1", "seat2", "seat3", "seat4")
PICTURE_BUTTONS = ("a", "b", "c")
OK = "ok"
UNDO = "undo"
BUTTONS = (*SEAT_BUTTONS, *PICTURE_BUTTONS, OK, UNDO)
FACE_KEYS = tuple(f"face{number}" for number in range(1, 10))
"""Spare USB keys that say what a spinner with no sensor shows."""
POWER = "power"
"""A button that is no part of any game: it switches the box off."""
SPINNER = "spinner"
DIAL = "dial"


class Did(StrEnum):
    PRESS = "press"
    HOLD = "hold"
    RELEASE = "release"
    STUCK = "stuck"
    CLOSED = "closed"
    OPENED = "opened"
    SPUN = "spun"
    TURNED = "turned"
    HOME = "home"
    """The dial has settled on its index mark."""
    AWAY = "away"


class ControlEvent(NamedTuple):
    control: str
    event: Did
    value: float | None = None
    """Degrees clockwise for `SPUN`; net tabs clockwise for `TURNED`."""
