"""Input pins and plain LEDs, through gpiozero."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from hw.devices import PartError, Signals
from hw.drivers.imports import import_lightly
from hw.loop import Loop
from hw.rig import Pin

_gpiozero = import_lightly("gpiozero")
# Kernels before 5.7 stamp edges with the time of day. No real callback is this late.
_OLDEST_EDGE_SECONDS = 1.0


class WatchedPin:
    """Wire the switch between the pin and ground: the pin is pulled up. Every raw edge is reported."""

    def __init__(self, factory: Any, number: int, pin: Pin, loop: Loop, signals: Signals) -> None:
        self._factory = factory
        self._loop = loop
        self._reports = [partial(signals.changed, pin, high) for high in (False, True)]
        self._device = _gpiozero.InputDevice(number, pull_up=True, pin_factory=factory)
        self.raw = raw = self._device.pin
        raw.edges = "both"
        raw.when_changed = self._changed
        loop.post(partial(signals.found, pin, bool(raw.state)))

    def _changed(self, ticks: float, state: int) -> None:
        # lgpio's one callback thread dies at the first exception, so this does nothing but queue.
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        now = self._loop.clock()
        self._loop.post(self._reports[bool(state)], now - age if 0 < age < _OLDEST_EDGE_SECONDS else now)

    def close(self) -> None:
        self._device.close()


def open_led(factory: Any, number: int) -> Any:
    return _gpiozero.LED(number, pin_factory=factory)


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
