"""Which presses and spins count, and which are mashing."""

from enum import Enum, auto

from hw.events import OK, SPINNER, ControlEvent, Did

BUTTON_REPEAT_SECONDS = 1.5
SPIN_REPEAT_SECONDS = 3.0


class Tap(Enum):
    FRESH = auto()
    REPEAT = auto()
    MENU = auto()


class Taps:
    def __init__(self) -> None:
        self._last: dict[str, float] = {}
        self._tick: Tap | None = None

    def judge(self, event: ControlEvent, now: float) -> Tap | None:
        """None for an event that is no tap. Holding the tick opens the menu, so the tick acts on release."""
        if event.event in (Did.PRESS, Did.SPUN):
            window = SPIN_REPEAT_SECONDS if event.control == SPINNER else BUTTON_REPEAT_SECONDS
            tap = Tap.REPEAT if now - self._last.get(event.control, -window) < window else Tap.FRESH
            self._last[event.control] = now
            if event.control != OK:
                return tap
            self._tick = tap
        elif event.control == OK:
            tap_so_far, self._tick = self._tick, None
            return Tap.MENU if tap_so_far and event.event is Did.HOLD else tap_so_far
        return None
