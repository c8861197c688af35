"""Input pins and plain LEDs, through gpiozero."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import gpiozero

from hw.devices import PartError, Signals
from hw.loop import Loop
from hw.rig import Pin

# Kernels before 5.7 stamp edges with the time of day. No real callback is this late.
_OLDEST_EDGE_SECONDS = 1.0
# The shortest press is steady for 10 ms, and a spike lasts under 2.
_RESTING_SECONDS = 0.004
_BUSY_SECONDS = 0.001
_BUSY_POLLS = 500
_SURE_POLLS = 3


@dataclass
class _Polled:
    raw: Any
    report: Callable[[bool], object]
    level: bool
    doubted_polls: int = 0
    """For how many polls in a row it has read otherwise."""


class PinPoller:
    """Reads levels on a thread of its own, for RPi.GPIO.

    That library's edges come through /sys/class/gpio, which the service may not write, and whose numbers it gets wrong
    from kernel 6.6. Its levels need only /dev/gpiomem.
    """

    def __init__(self) -> None:
        self._pins: list[_Polled] = []
        self._busy_polls = 0
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name="pins", daemon=True)

    def add(self, raw: Any, high: bool, report: Callable[[bool], object]) -> None:
        self._pins.append(_Polled(raw, report, high))

    def start(self) -> None:
        if self._pins:
            self._thread.start()

    def poll(self) -> float:
        """Returns the seconds until the next. A level must last, or a spike would seem as long as a pause."""
        self._busy_polls -= 1
        for pin in self._pins:
            if bool(pin.raw.state) == pin.level:
                pin.doubted_polls = 0
                continue
            self._busy_polls = _BUSY_POLLS
            pin.doubted_polls += 1
            if pin.doubted_polls == _SURE_POLLS:
                pin.level, pin.doubted_polls = not pin.level, 0
                pin.report(pin.level)
        return _BUSY_SECONDS if self._busy_polls > 0 else _RESTING_SECONDS

    def close(self) -> None:
        self._is_closing = True
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._is_closing:
            time.sleep(self.poll())


class WatchedPin:
    """Wire the switch between the pin and ground: the pin is pulled up. Every raw edge is reported."""

    def __init__(
        self, factory: Any, number: int, pin: Pin, loop: Loop, signals: Signals, poller: PinPoller | None = None
    ) -> None:
        """`poller` takes the pin if its edges cannot be had."""
        self.is_polled = False
        self._factory = factory
        self._loop = loop
        self._reports = [partial(signals.changed, pin, high) for high in (False, True)]
        self._device = gpiozero.InputDevice(number, pull_up=True, pin_factory=factory)
        self.raw = raw = self._device.pin
        raw.edges = "both"
        try:
            raw.when_changed = self._changed
        except RuntimeError:
            if poller is None:
                raise
            self.is_polled = True
        high = bool(raw.state)
        loop.post(partial(signals.found, pin, high))
        if poller and self.is_polled:
            poller.add(raw, high, lambda level: loop.post(self._reports[level]))

    def _changed(self, ticks: float, state: int) -> None:
        # lgpio's one callback thread dies at the first exception, so this does nothing but queue.
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        now = self._loop.clock()
        self._loop.post(self._reports[bool(state)], now - age if 0 < age < _OLDEST_EDGE_SECONDS else now)

    def close(self) -> None:
        self._device.close()


def open_led(factory: Any, number: int) -> Any:
    return gpiozero.LED(number, pin_factory=factory)


class Leds:
    """Wire each from its pin through 330 Ω to ground. One that is made for 5 or 12 V needs a transistor."""

    def __init__(self, leds: Mapping[str, Any]) -> None:
        self._leds = leds

    def show(self, lit: Collection[str]) -> None:
        for button, led in self._leds.items():
            try:
                led.value = button in lit
            except Exception as error:  # The pin libraries' exceptions have no common base.
                raise PartError(f"the LED in {button} cannot be switched ({error})") from error

    def close(self) -> None:
        for led in self._leds.values():
            # Closing only lets the pin float, and a transistor's gate would keep its charge.
            with suppress(Exception):
                led.off()
            led.close()
