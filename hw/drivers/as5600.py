"""The AS5600 magnetic angle sensor. It is only ever read: a write to register 0xFF burns it for good."""

import threading
import time
from collections.abc import Callable
from functools import partial

from hw.decoders.angles import BAND, nearest
from hw.devices import I2CBus, Signals
from hw.events import SPINNER
from hw.loop import Loop

ADDRESS = 0x36
STATUS = 0x0B
"""RAW_ANGLE follows it, so one read of three bytes gets both."""
MAGNET_FOUND = 1 << 5
MAGNET_WEAK = 1 << 4
MAGNET_STRONG = 1 << 3

STEADY_READINGS = 20
"""How many readings in a row it takes to call the sensor failed or mended, so that a loose wire is one message."""
# Counting turns at 3,000 rpm needs four readings a turn.
_FAST_SECONDS = 1 / 200
_SLOW_SECONDS = 1 / 20
_DOZING_SECONDS = 1 / 5
_SETTLED_AFTER_SECONDS = 1.0
"""By then the decoder has averaged the arrow's rest."""
_DOZES_AFTER_SECONDS = 20.0


def read_sensor(bus: I2CBus) -> tuple[int, int]:
    """The status bits and the raw angle. Raises `OSError`."""
    status, high, low = bus.read_i2c_block_data(ADDRESS, STATUS, 3)
    return status, (high << 8 | low) & 0xFFF


class AngleSensor:
    """Wire SDA to GPIO 2, SCL to GPIO 3 and DIR to ground, with a diametric magnet on the arrow's axle."""

    def __init__(self, bus: I2CBus, loop: Loop, signals: Signals) -> None:
        self._bus = bus
        self._loop = loop
        self._signals = signals
        self._last: int | None = None
        self._anchor = 0
        self._is_failed = False
        self._contrary_readings = 0

    def poll(self, *, with_jitter: bool = True) -> bool:
        """Returns whether the arrow has moved by more than the sensor's noise."""
        try:
            status, raw = read_sensor(self._bus)
        except OSError as error:
            self._judge(f"the AS5600 does not answer on I2C ({error.strerror or error})")
            return False
        if not status & MAGNET_FOUND:
            self._judge("the AS5600 finds no magnet")
            return False
        self._judge(None)
        has_moved = abs(nearest(raw - self._anchor)) > BAND
        if has_moved:
            self._anchor = raw
        if raw != self._last and not self._is_failed and (with_jitter or has_moved or self._last is None):
            self._last = raw
            self._loop.post(partial(self._signals.angle, raw))
        return has_moved

    def _judge(self, fault: str | None) -> None:
        self._contrary_readings = 0 if bool(fault) == self._is_failed else self._contrary_readings + 1
        if self._contrary_readings == STEADY_READINGS:
            self._is_failed, self._contrary_readings, self._last = bool(fault), 0, None
            self._loop.post(partial(self._signals.health, SPINNER, fault))


class Poller:
    """Reads the sensor on a thread of its own, since I2C blocks.

    It reads fast while a spin is expected or the arrow moves, and a still arrow does not wake the loop.
    """

    def __init__(self, sensor: AngleSensor, sleep: Callable[[float], object] = time.sleep) -> None:
        self.is_fast = True
        self._sensor = sensor
        self._sleep = sleep
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name="as5600", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        still = 0.0
        while not self._is_closing:
            is_settled = still > _SETTLED_AFTER_SECONDS
            if self.is_fast or not is_settled:
                seconds = _FAST_SECONDS
            else:
                seconds = _SLOW_SECONDS if still < _DOZES_AFTER_SECONDS else _DOZING_SECONDS
            self._sleep(seconds)
            still = 0.0 if self._sensor.poll(with_jitter=not is_settled) else still + seconds

    def close(self) -> None:
        self._is_closing = True
        self._thread.join(timeout=1)
