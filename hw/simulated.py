"""The simulated backend. Only the pins and the two buses are fakes; all above them is what runs on a Pi."""

import errno
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from hw.devices import Colour, Lamps, Signals, Strip
from hw.drivers import as5600
from hw.drivers.pins import Leds, WatchedPin, open_led
from hw.drivers.pixels import SPI_ONE, spi_strip
from hw.loop import Loop
from hw.rig import GPIO, Lights, Pin, Rig, SpinnerKind

_BITS = bytes(ord("1") if pulse == SPI_ONE else ord("0") for pulse in range(256))


class FakeAS5600:
    """An I2C bus with the sensor on it."""

    def __init__(self) -> None:
        self.raw = 0
        self.has_magnet = True
        self.is_connected = True

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> Sequence[int]:
        if address != as5600.ADDRESS or not self.is_connected:
            raise OSError(errno.EIO, "Remote I/O error")
        registers = (as5600.MAGNET_FOUND if self.has_magnet else 0, self.raw >> 8, self.raw & 0xFF)
        return registers[register - as5600.STATUS :][:length]

    def close(self) -> None:
        self.is_connected = False


class FakeSpi:
    """An SPI bus with a chain of pixels on it."""

    def __init__(self) -> None:
        self.sent = b""
        self.is_connected = True

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        """Nothing else shares the bus."""

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        """The fake pixels read at any speed."""

    def write(self, data: bytes, /) -> None:
        if not self.is_connected:
            raise OSError(errno.EIO, "Input/output error")
        self.sent = bytes(data)

    def colours(self, order: str) -> list[Colour]:
        """What the pixels show, decoded from the last transfer."""
        bits = self.sent.strip(b"\0").translate(_BITS)
        values = int(bits, 2).to_bytes(len(bits) // 8) if bits else b""
        red, green, blue = (values[order.index(channel) :: len(order)] for channel in "RGB")
        colours = list(zip(red, green, blue, strict=True))
        if "W" not in order:
            return colours
        whites = values[order.index("W") :: len(order)]
        return [(r + white, g + white, b + white) for (r, g, b), white in zip(colours, whites, strict=True)]


class _Pin(MockPin):  # type: ignore[misc]
    """gpiozero's mock pin keeps every state for ever, stamped by the real clock. This one keeps neither."""

    _state: bool
    rests_low = False
    """An untouched pad, or a contact that is normally closed, holds its pin down against the pull-up."""

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.rests_low:
            self.drive_low()

    def _change_state(self, value: bool) -> bool:
        changed, self._state = self._state != value, value
        self._last_change = self.factory.ticks()
        return changed


class SimulatedBackend:
    """Stands in for every pin of a rig, whichever host the rig file puts it on."""

    def __init__(self, loop: Loop, rig: Rig) -> None:
        self.hosts = tuple(rig.hosts | {rig.spinner.host, GPIO})
        self.i2c = FakeAS5600()
        self.spi = FakeSpi()
        self._loop = loop
        self._order = rig.lights.order if rig.lights else "GRB"
        self._opened = ExitStack()
        self._pins: dict[Pin, Any] = {}
        self._leds: dict[str, Any] = {}
        self._places = self._mock_pins()
        self._sensor: as5600.AngleSensor | None = None

    def watch(self, rig: Rig, signals: Signals) -> None:
        for _, pin in rig.inputs():
            factory, number = next(self._places)
            if pin in rig.active_high:
                factory.pin(number).rests_low = True
            watched = WatchedPin(factory, number, pin, self._loop, signals)
            self._opened.callback(watched.close)
            self._pins[pin] = watched.raw
        if rig.spinner.kind is SpinnerKind.AS5600:
            self._sensor = as5600.AngleSensor(self.i2c, self._loop, signals)

    def expect_spin(self, expected: bool) -> None:
        """The fake sensor is read whenever it changes, so there is no rate to set."""

    def open_strip(self, lights: Lights) -> Strip:
        return spi_strip(self.spi, lights)

    def open_lamps(self, rig: Rig) -> Lamps | None:
        self._leds = {button: open_led(*next(self._places)) for button in rig.leds}
        return Leds(self._leds) if self._leds else None

    def close(self) -> None:
        self._opened.close()

    def drive(self, pin: Pin, high: bool) -> None:
        """Set a pin's level from outside. Pins that the rig does not use are connected to nothing."""
        if (mock := self._pins.get(pin)) is not None:
            (mock.drive_high if high else mock.drive_low)()

    def point_arrow(self, raw: int) -> None:
        self.i2c.raw = raw
        if self._sensor:
            self._sensor.poll()

    def set_sensor(self, *, has_magnet: bool = True, is_connected: bool = True) -> None:
        """Break or mend the AS5600, for long enough that its driver notices."""
        self.i2c.has_magnet, self.i2c.is_connected = has_magnet, is_connected
        for _ in range(as5600.STEADY_READINGS):
            self.point_arrow(self.i2c.raw)

    @property
    def pixels(self) -> list[Colour]:
        return self.spi.colours(self._order)

    @property
    def lit_leds(self) -> list[str]:
        return [button for button, led in self._leds.items() if not led.closed and led.is_lit]

    def _mock_pins(self) -> Iterator[tuple[Any, int]]:
        """A mock Pi has 28 pins, and a rig with a bridge may have more."""
        while True:
            factory = MockFactory(pin_class=_Pin)
            factory.ticks = self._loop.clock
            for number in range(28):
                yield factory, number
