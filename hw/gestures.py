"""What hands do to a simulated rig, as raw signals: presses that bounce, flicks, turns of the dial.

A gesture is a generator. It changes a pin, then yields the seconds until its next change, so the same gesture
runs on a simulated clock (`perform`) and on a real one (`begin`).
"""

import random
from collections.abc import Callable, Iterator
from typing import Protocol

from hw.decoders.angles import AS5600_STEPS
from hw.decoders.quadrature import CLOCKWISE
from hw.loop import Loop, SimulatedLoop
from hw.rig import Encoder, Pin, Rig

Gesture = Iterator[float]

_BOUNCE_SECONDS = 0.010
_FLICK_SECONDS = 0.8
_JITTER = 3


class Pins(Protocol):
    """The far side of a rig's wires."""

    def drive(self, pin: Pin, high: bool) -> None: ...

    def point_arrow(self, raw: int) -> None: ...


def perform(loop: SimulatedLoop, gesture: Gesture) -> None:
    for seconds in gesture:
        loop.advance(seconds)


def begin(loop: Loop, gesture: Gesture, when_done: Callable[[], object] | None = None) -> None:
    def go_on() -> None:
        seconds = next(gesture, None)
        if seconds is not None:
            # Not from `loop.now`: a loop that is behind would run a press and its release together, like a spike.
            alarm.set(loop.clock() + seconds)
        elif when_done:
            when_done()

    alarm = loop.alarm(go_on)
    go_on()


class Hands:
    """With `chance`, contacts bounce and the arrow's reading jitters."""

    def __init__(self, rig: Rig, pins: Pins, chance: random.Random | None = None) -> None:
        self._rig = rig
        self._pins = pins
        self._chance = chance
        self._arrow = 0
        self._dial = 0

    def press(self, button: str, seconds: float = 0.08) -> Gesture:
        pin = self._rig.pressables[button]
        yield from self._switch(pin, closed=True)
        yield seconds
        yield from self._switch(pin, closed=False)
        yield 0.03

    def set_reed(self, reed: str, *, closed: bool) -> Gesture:
        yield from self._switch(self._rig.reeds[reed].pin, closed=closed)
        yield 0.2

    def flick(self, degrees: float) -> Gesture:
        """Send the arrow more than once round, to rest where the sensor reads `degrees`."""
        encoder = self._rig.spinner.encoder
        steps = encoder.steps if encoder else AS5600_STEPS
        start = self._arrow
        distance = steps + (round(degrees * steps / 360) - start - steps // 8) % steps + steps // 8
        self._arrow += distance
        if encoder:
            for count in range(start + 1, self._arrow + 1):
                self._set_encoder(encoder, count, is_on_index=count % steps == 0)
                if count % 16 == 0:
                    yield _FLICK_SECONDS * 16 / distance
        else:
            readings = distance * 4 // steps + 1
            for reading in range(readings + 1):
                self._pins.point_arrow((start + distance * reading // readings) % steps)
                yield _FLICK_SECONDS / readings
            if self._chance:
                self._pins.point_arrow((self._arrow + self._chance.randint(-_JITTER, _JITTER)) % steps)
        yield 0.45

    def turn_dial(self, tabs: int, *, ends_on_index: bool = False) -> Gesture:
        dial = self._rig.dial
        if dial is None:
            return
        for _ in range(abs(tabs) * dial.steps):
            self._dial += 1 if tabs > 0 else -1
            self._set_encoder(dial, self._dial, is_on_index=False)
            yield 0.16 / dial.steps
        self._set_encoder(dial, self._dial, is_on_index=ends_on_index)
        yield 1.05

    def _set_encoder(self, encoder: Encoder, count: int, *, is_on_index: bool) -> None:
        a, b = CLOCKWISE[(-count if encoder.reversed else count) % 4]
        self._pins.drive(encoder.a, a)
        self._pins.drive(encoder.b, b)
        if encoder.index:
            self._pins.drive(encoder.index, self._rig.level(encoder.index, closed=is_on_index))

    def _switch(self, pin: Pin, *, closed: bool) -> Gesture:
        level = self._rig.level(pin, closed=closed)
        if self._chance:
            bounces = self._chance.randrange(3)
            for high in (level, not level) * bounces:
                self._pins.drive(pin, high)
                yield self._chance.random() * _BOUNCE_SECONDS / (2 * bounces)
        self._pins.drive(pin, level)
