"""Buttons and reeds. gpiozero's own `bounce_time` can swallow a release, so the edges are timed here."""

import math
from collections.abc import Callable

from hw.decoders.timing import SLACK_SECONDS, SPIKE_SECONDS
from hw.events import Did
from hw.loop import Loop

BOUNCE_SECONDS = 0.010
# A 30 ms tap that bounces for 10 ms at each end is steady for 10 ms, and a spike lasts under 2 ms.
PRESS_SECONDS = 0.005
# Longer than any gap inside a bounce.
RELEASE_SECONDS = 0.012
CHATTER_SECONDS = 0.15
"""A worn contact goes on touching as it is let go. For this long after each touch, the next must prove itself."""
# The shortest press lasts 30 ms from its first touch to its last.
_TAP_SECONDS = 0.025
_CALM_SECONDS = 0.0049
_STEADY_SECONDS = 0.06
HOLD_SECONDS = 1.0
STUCK_SECONDS = 15.0
REED_SECONDS = 0.150


class Switch:
    """A contact to ground that counts as changed once it has stayed changed."""

    def __init__(self, loop: Loop, when_settled: Callable[[bool], None], to_close: float, to_open: float) -> None:
        self.is_closed = False
        self._high = True
        self._loop = loop
        self._when_settled = when_settled
        self._to_close, self._to_open = to_close, to_open
        self._alarm = loop.alarm(self._settle)
        self._began = 0.0
        """When the change began that is being timed, or that settled last."""

    def found(self, high: bool) -> None:
        self._high, self.is_closed = high, not high
        self._alarm.clear()

    def changed(self, high: bool) -> None:
        if high == self._high:
            return
        self._high = high
        if high == self.is_closed:
            self._leave()
        else:
            self._come_back()

    def _leave(self) -> None:
        self._time_from(self._loop.now)

    def _come_back(self) -> None:
        self._alarm.clear()

    def _time_from(self, began: float) -> None:
        self._began = began
        due = began + (self._to_open if self._high else self._to_close) - SLACK_SECONDS
        self._alarm.set(max(due, self._loop.now + SPIKE_SECONDS))

    def _settle(self) -> None:
        self.is_closed = not self._high
        self._when_settled(self.is_closed)


def reed(loop: Loop, emit: Callable[[Did], None], closed: Did = Did.CLOSED, opened: Did = Did.OPENED) -> Switch:
    return Switch(loop, lambda is_closed: emit(closed if is_closed else opened), REED_SECONDS, REED_SECONDS)


class Button(Switch):
    """Wire it between the pin and ground. One that is down at start-up gives no press until it has risen.

    A spike does not restart the timing of a press or a release, or a run of spikes would swallow either.
    Hard on a release, a press must last as long as a tap does. Once one has not, the contact is known to be
    chattering, and a press must be unbroken for longer still.
    """

    def __init__(self, loop: Loop, emit: Callable[[Did], None]) -> None:
        super().__init__(loop, self._moved, PRESS_SECONDS, RELEASE_SECONDS)
        self._emit = emit
        self._held = loop.alarm(self._hold)
        self._stuck = loop.alarm(lambda: emit(Did.STUCK))
        self._touched = self._left = self._came_back = -math.inf
        self._may_resume = False
        """Whether the change that was last broken off was more than a spike."""
        self._is_hold_due = False
        self._pressed_at = self._opened_at = -math.inf
        self._proof = loop.alarm(self._prove)
        self._is_unproven = self._is_chattering = False

    def found(self, high: bool) -> None:
        super().found(high)
        self._is_unproven = False
        self._forget_press()
        if not high:
            self._stuck.set(self._loop.now + STUCK_SECONDS)

    def _leave(self) -> None:
        now = self._loop.now
        if now - self._left > RELEASE_SECONDS:
            self._touched = now
        self._left = now
        self._time_from(self._began if self._may_resume and now - self._came_back < SPIKE_SECONDS else now)
        if self._is_hold_due:
            self._held.clear()

    def _come_back(self) -> None:
        super()._come_back()
        self._came_back = self._loop.now
        self._may_resume = self._came_back - self._left >= SPIKE_SECONDS
        if self._high and self._left - self._opened_at < CHATTER_SECONDS:
            self._opened_at = self._came_back
        if self._is_hold_due:
            self._held.set(self._came_back + SPIKE_SECONDS)
        if self._is_unproven:
            self._weigh_break()

    def _weigh_break(self) -> None:
        # Between its two bounces, even the shortest press is broken by nothing but spikes.
        middle = self._pressed_at + 1.5 * BOUNCE_SECONDS
        is_in_the_middle = self._left < middle + _CALM_SECONDS and self._came_back > middle - _CALM_SECONDS
        if self._may_resume and (self._is_chattering or is_in_the_middle):
            self._is_chattering = True
            self._proof.set(self._came_back + _STEADY_SECONDS)
        elif not self._proof.is_set:
            self._press()

    def _moved(self, down: bool) -> None:
        self._forget_press()
        if not down:
            self._opened_at, self._is_chattering = self._began, self._is_unproven
            self._is_unproven = False
            if not self._is_chattering:
                self._emit(Did.RELEASE)
            return
        self._pressed_at = max(self._touched, self._began - BOUNCE_SECONDS)
        if self._pressed_at - self._opened_at >= CHATTER_SECONDS:
            self._press()
        else:
            self._is_unproven = True
            self._proof.set(self._pressed_at + (_STEADY_SECONDS if self._is_chattering else _TAP_SECONDS))

    def _prove(self) -> None:
        if not self._high:
            self._press()

    def _press(self) -> None:
        self._is_unproven = False
        self._held.set(self._pressed_at + HOLD_SECONDS - SLACK_SECONDS)
        self._emit(Did.PRESS)

    def _forget_press(self) -> None:
        self._is_hold_due = self._may_resume = False
        self._held.clear()
        self._stuck.clear()
        self._proof.clear()

    def _hold(self) -> None:
        # A button that is up, or has only just come down again, may be on its way to a release.
        sure_at = self._came_back + SPIKE_SECONDS
        self._is_hold_due = self._high or self._loop.now < sure_at
        if not self._is_hold_due:
            self._stuck.set(self._loop.now + STUCK_SECONDS - HOLD_SECONDS)
            self._emit(Did.HOLD)
        elif not self._high:
            self._held.set(sure_at)
