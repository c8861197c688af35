"""The rig that the host has described, set up on the Pico's pins."""

from machine import Pin
from neopixel import NeoPixel

from firmware_bridge import protocol
from firmware_bridge.firmware.log import Log
from firmware_bridge.firmware.sensors import AngleSensor, Encoder
from firmware_bridge.firmware.switches import Switches, pulled_up
from firmware_bridge.firmware.ticks import ticks_diff

# Pixels keep what they last took, garbled or not.
_RESEND_MS = 1000


class Lights:
    """The pixels and the plain LEDs, which share one frame.

    Wire the pixels' data pin through a 74AHCT125 and 300-500 ohms, with 1000 uF across their supply.
    """

    def __init__(self, chain: list[int], leds: list[int]) -> None:
        self._chain = NeoPixel(Pin(chain[0]), chain[1]) if chain else None
        self._leds = [Pin(number, Pin.OUT, value=0) for number in leds]
        self._first_led = 3 * chain[1] if chain else 0
        self._coming = bytearray(self._first_led + len(leds))
        self._resent_at = 0
        self.darken()

    def take(self, frame: int, start: int, colours: bytes) -> bool:
        """Part of a frame. Returns whether it was the last, since only a whole frame is shown."""
        buffer = self._coming
        if start == 0:
            self._frame, self._filled = frame, 0
        if frame == self.shown or (frame, start) != (self._frame, self._filled) or start + len(colours) > len(buffer):
            return False
        self._filled += len(colours)
        buffer[start : self._filled] = colours
        if self._filled < len(buffer):
            return False
        self._show()
        self.shown: int = frame
        return True

    def refresh(self, now: int) -> None:
        if self._chain is not None and not 0 <= ticks_diff(now, self._resent_at) < _RESEND_MS:
            self._resent_at = now
            self._chain.write()

    def darken(self) -> None:
        self._coming[:] = bytes(len(self._coming))
        self._show()
        self.shown = self._frame = self._filled = 0

    def _show(self) -> None:
        if self._chain is not None:
            self._chain.buf[:] = self._coming[: self._first_led]
            self._chain.write()
        for place, led in enumerate(self._leds):
            led.value(self._coming[self._first_led + place])


class Parts:
    def __init__(self) -> None:
        self.lights: Lights | None = None
        self._switches: list[Switches] = []
        self._sensors: list[Encoder | AngleSensor] = []
        self._outputs: list[int] = []

    def open(self, wiring: protocol.Wiring, log: Log) -> None:
        """The log starts with every input that is low, and then READY."""
        self._outputs = wiring.rows + wiring.lights[:1] + wiring.sensor + wiring.leds
        self._switches.append(Switches([pulled_up(number) for number in wiring.switches], wiring.switches))
        columns = [pulled_up(number) for number in wiring.columns]
        for place, number in enumerate(wiring.rows):
            first = protocol.FIRST_CROSSING + place * len(columns)
            # Open drain, so that a forgotten diode cannot short one row to another.
            row = Pin(number, Pin.OPEN_DRAIN, value=1)
            self._switches.append(Switches(columns, list(range(first, first + len(columns))), row))
        if wiring.spinner:
            self._sensors.append(Encoder(0, protocol.SPINNER_EDGES, *wiring.spinner))
        if wiring.dial:
            self._sensors.append(Encoder(1, protocol.DIAL_EDGES, *wiring.dial))
        if wiring.sensor:
            self._sensors.append(AngleSensor(*wiring.sensor))
        if wiring.lights or wiring.leds:
            self.lights = Lights(wiring.lights, wiring.leds)
        for switches in self._switches:
            switches.begin(log)
        for sensor in self._sensors:
            sensor.begin(log)
        log.add(protocol.READY, 0)

    def scan(self, now: int, elapsed: int, log: Log) -> None:
        for sensor in self._sensors:
            sensor.follow(now)
        if log.has_room():
            log.tick(elapsed)
            for switches in self._switches:
                switches.scan(now, log)
            for sensor in self._sensors:
                sensor.report(now, log)
        if self.lights:
            self.lights.refresh(now)

    def close(self) -> None:
        """Let go of every pin that was driven, since the next rig may have a button there."""
        for sensor in self._sensors:
            sensor.close()
        if self.lights:
            self.lights.darken()
        for number in self._outputs:
            try:  # noqa: SIM105 - MicroPython has no contextlib
                Pin(number, Pin.IN, Pin.PULL_DOWN)
            except ValueError:
                pass
        self.lights, self._switches, self._sensors, self._outputs = None, [], [], []
