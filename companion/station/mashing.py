"""The one filter: which presses and spins count, and which are mashing."""

from collections.abc import Container
from enum import Enum, auto

from hw.events import BUTTONS, FACE_KEYS, OK, SPINNER, ControlEvent, Did

BUTTON_REPEAT_SECONDS = 1.5
RELEASE_SECONDS = 1.0
"""A worn contact chatters for nearly this long as it is let go."""
QUICK_REPEAT_SECONDS = 0.1
SPIN_REPEAT_SECONDS = 3.0
GESTURE = ("a", "c")
"""Held down together, and with no other. Neither leaning on the tick nor a flat hand will do it."""


class Tap(Enum):
    FRESH = auto()
    REPEAT = auto()
    HELD = auto()


class Grip:
    """Watches for the grown-up's gesture."""

    def __init__(self) -> None:
        self._down: dict[str, Did] = {}

    def completes(self, event: ControlEvent, stuck: Container[str]) -> bool:
        control, did, _ = event
        if did is Did.RELEASE:
            self._down.pop(control, None)
        elif control in BUTTONS:
            self._down[control] = did
        down = {button: how for button, how in self._down.items() if button not in stuck}
        return did is Did.HOLD and down == dict.fromkeys(GESTURE, Did.HOLD)


class Mashing:
    def __init__(self) -> None:
        self._pressed: dict[str, float] = {}
        self._released: dict[str, float] = {}
        self._tick: Tap | None = None

    def judge(self, event: ControlEvent, now: float, quick: Container[str] = ()) -> Tap | None:
        """None for an event that is no tap. The tick may yet be held, so it acts on release.

        `quick` are the buttons that the question on show wants pressed again and again.
        """
        control, did, _ = event
        if control in FACE_KEYS and did is Did.PRESS:
            # Whichever key it is, nobody has spun again so soon.
            control, did = SPINNER, Did.SPUN
        if did is Did.RELEASE:
            self._released[control] = now
        if did is Did.SPUN or (did is Did.PRESS and control in BUTTONS):
            tap = Tap.REPEAT if self._is_repeat(control, now, is_quick=control in quick) else Tap.FRESH
            self._pressed[control] = now
            if control != OK:
                return tap
            self._tick = tap
        elif control == OK:
            tap_so_far, self._tick = self._tick, None
            return Tap.HELD if tap_so_far and did is Did.HOLD else tap_so_far
        return None

    def _is_repeat(self, control: str, now: float, *, is_quick: bool) -> bool:
        pressed, released = (now - times.get(control, float("-inf")) for times in (self._pressed, self._released))
        if control == SPINNER:
            return pressed < SPIN_REPEAT_SECONDS
        if is_quick:
            return pressed < QUICK_REPEAT_SECONDS
        return pressed < BUTTON_REPEAT_SECONDS or released < RELEASE_SECONDS
