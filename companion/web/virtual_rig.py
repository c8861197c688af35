"""The rig on the page. It moves the simulated pins, so all that it does goes through the real decoders."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from companion.base.errors import BadInput
from companion.station.station import Station
from companion.web.requests import Asked
from hw.decoders.switches import HOLD_SECONDS
from hw.events import DIAL, SPINNER
from hw.gestures import Gesture, Hands, Pins, begin
from hw.rig import Calibration

_MAX_WAITING = 16
_MAX_TABS = 50
_PRESS_SECONDS = {"tap": 0.06, "down": HOLD_SECONDS + 1}
"""A tap is one request, so a slow network cannot stretch it to a hold. A page may vanish with its finger down."""


class VirtualRig:
    def __init__(self, station: Station, pins: Pins, when_moved: Callable[[], object]) -> None:
        self._station = station
        self._rig = station.rig
        self._pins = pins
        self._hands = Hands(station.rig, pins)
        self._when_moved = when_moved
        self._gestures: dict[str, deque[Gesture]] = {}
        self._down_since: dict[str, float] = {}
        self._releases = {button: station.loop.alarm(partial(self._release, button)) for button in self._rig.buttons}
        self._arrow = 0.0
        self._flicks = 0
        self._tabs = 0
        self._closed: set[str] = set()
        self._queue(DIAL, _without_rest(self._hands.turn_dial(0, ends_on_index=True)))

    def view(self) -> dict[str, Any]:
        rig, game = self._rig, self._station.activity.game_name or ""
        spinner = {"degrees": self._calibration().degrees(self._arrow), "flicks": self._flicks}
        return {
            "buttons": list(rig.buttons),
            "spinner": spinner if rig.spinner.is_sensed else None,
            "dial": {"tabs": self._tabs} if rig.dial else None,
            "reeds": [
                {"name": name, "role": reed.roles.get(game), "isClosed": name in self._closed}
                for name, reed in rig.reeds.items()
            ],
        }

    def work(self, asked: Asked) -> None:
        rig = self._rig
        sensors = [*([SPINNER] if rig.spinner.is_sensed else []), *([DIAL] if rig.dial else [])]
        part = asked.word("part", (*rig.buttons, *rig.reeds, *sensors))
        if part in rig.buttons:
            self._press(part, asked.word("finger", (*_PRESS_SECONDS, "up")))
            return
        if len(self._gestures.get(part, ())) >= _MAX_WAITING:
            raise BadInput(f"{part}: it is still moving")
        if part == SPINNER:
            self._flick(asked.number("degrees", 0, 360))
        elif part == DIAL:
            self._turn(asked.integer("tabs", -_MAX_TABS, _MAX_TABS))
        else:
            is_closed = asked.flag("closed")
            self._closed = self._closed | {part} if is_closed else self._closed - {part}
            self._queue(part, self._hands.set_reed(part, closed=is_closed))
        self._when_moved()

    def _calibration(self) -> Calibration:
        return self._rig.spinner.calibrations.get(self._station.activity.game_name or "", Calibration())

    def _press(self, button: str, finger: str) -> None:
        # The pin's edges are stamped by the clock, which a busy loop's `now` is behind.
        now = self._station.loop.clock()
        if finger in _PRESS_SECONDS:
            self._down_since[button] = now
            self._set(button, closed=True)
            self._releases[button].set(now + _PRESS_SECONDS[finger])
        elif button in self._down_since:
            self._releases[button].set(max(now, self._down_since[button] + _PRESS_SECONDS["tap"]))

    def _release(self, button: str) -> None:
        del self._down_since[button]
        self._set(button, closed=False)

    def _set(self, button: str, *, closed: bool) -> None:
        pin = self._rig.buttons[button]
        self._pins.drive(pin, self._rig.level(pin, closed=closed))

    def _flick(self, degrees: float) -> None:
        """`degrees` is on the game's spinner. An arrow that is in the air takes no second flick."""
        if not self._gestures.get(SPINNER):
            mounted = self._calibration()
            self._arrow = (mounted.zero + (-degrees if mounted.reversed else degrees)) % 360
            self._flicks += 1
            self._queue(SPINNER, self._hands.flick(self._arrow))

    def _turn(self, tabs: int) -> None:
        """No tabs at all sets the dial back on its mark."""
        self._tabs = self._tabs + tabs if tabs else 0
        self._queue(DIAL, _without_rest(self._hands.turn_dial(tabs, ends_on_index=self._tabs == 0)))

    def _queue(self, part: str, gesture: Gesture) -> None:
        waiting = self._gestures.setdefault(part, deque())
        waiting.append(gesture)
        if len(waiting) == 1:
            begin(self._station.loop, gesture, partial(self._next, waiting))

    def _next(self, waiting: deque[Gesture]) -> None:
        waiting.popleft()
        if waiting:
            begin(self._station.loop, waiting[0], partial(self._next, waiting))


def _without_rest(gesture: Gesture) -> Gesture:
    """So that several clicks are one turn of the dial."""
    return (min(seconds, 0.02) for seconds in gesture)
