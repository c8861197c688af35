"""NeoPixels, through either of Adafruit's libraries."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import compress, count
from operator import ne
from typing import Any

from hw.devices import Colour, Frame, PartError, SpiBus, Strip
from hw.rig import Lights

# Otherwise Blinka may run pip as it is imported.
os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")

DARK: Colour = (0, 0, 0)
SPI_ONE = 0b11110000
"""On SPI each bit of a colour is one byte: this long pulse, or a short one."""
MILLIAMPS_AT_FULL = 20
"""For each of a pixel's three LEDs."""
IDLE_MILLIAMPS = 1
"""For each pixel, even when it is dark."""
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 2.0, 60.0
_WS281X = "adafruit_blinka.microcontroller.bcm283x.neopixel"


def milliamps(frame: Frame) -> float:
    return sum(map(sum, frame)) * MILLIAMPS_AT_FULL / 255 + len(frame) * IDLE_MILLIAMPS


def dimmed(frame: Frame, lights: Lights) -> list[Colour]:
    """The frame at the rig's brightness, or as much less as keeps it under the current cap."""
    idle = len(frame) * IDLE_MILLIAMPS
    wanted = milliamps(frame) - idle
    scale = min(lights.brightness, max(0, lights.max_milliamps - idle) / wanted) if wanted else 0.0
    colours = {rgb: (int(rgb[0] * scale), int(rgb[1] * scale), int(rgb[2] * scale)) for rgb in set(frame)}
    return [colours[rgb] for rgb in frame]


def pixel_bytes(frame: Frame, order: str) -> bytes:
    """What goes down the wire. Like Adafruit's libraries, it leaves greys to a white LED where there is one."""
    places = ["RGBW".index(channel) for channel in order]
    has_white = "W" in order
    levels = ((0, 0, 0, r) if has_white and r == g == b else (r, g, b, 0) for r, g, b in frame)
    return bytes([colour[place] for colour in levels for place in places])


class PixelStrip:
    """Wire the data pin through a 74AHCT125 and 300-500 Ω, with 1000 µF across the pixels' supply."""

    def __init__(self, pixels: Any) -> None:
        self._pixels = pixels
        self._shown = [DARK] * len(pixels)

    def show(self, frame: Frame) -> None:
        for index in compress(count(), map(ne, frame, self._shown)):
            self._pixels[index] = self._shown[index] = frame[index]
        try:
            self._pixels.show()
        except (OSError, RuntimeError) as error:
            raise PartError(f"the pixels cannot be written ({error})") from error

    def close(self) -> None:
        with suppress(OSError, RuntimeError):
            self._pixels.deinit()


class PatientStrip:
    """A strip that may not open yet. Showing a frame tries again, less and less often."""

    def __init__(self, open_strip: Callable[[], Strip], clock: Callable[[], float]) -> None:
        self._open = open_strip
        self._clock = clock
        self._strip: Strip | None = None
        self._fault, self._due, self._wait = "", 0.0, _FIRST_WAIT_SECONDS
        self._try()

    def show(self, frame: Frame) -> None:
        if self._strip is None and self._clock() >= self._due:
            self._try()
        if self._strip is None:
            raise PartError(self._fault)
        self._strip.show(frame)

    def close(self) -> None:
        if self._strip:
            self._strip.close()

    def _try(self) -> None:
        try:
            self._strip = self._open()
        except PartError as error:
            self._fault, self._due = str(error), self._clock() + self._wait
            self._wait = min(2 * self._wait, _LONGEST_WAIT_SECONDS)


def spi_strip(bus: SpiBus, lights: Lights) -> PixelStrip:
    from neopixel_spi import NeoPixel_SPI

    return PixelStrip(NeoPixel_SPI(bus, lights.count, auto_write=False, pixel_order=lights.order, bit1=SPI_ONE))


def plain_strip(lights: Lights) -> PixelStrip:
    import board
    import neopixel

    pin = getattr(board, f"D{lights.pin.number}")
    pixels = neopixel.NeoPixel(pin, lights.count, bpp=len(lights.order), auto_write=False, pixel_order=lights.order)
    try:
        # The hardware is set up by the first write.
        pixels.show()
    except Exception:
        # Blinka keeps a strip that ws2811_init has refused. Writing to it, or freeing it, is a segmentation fault,
        # and it has no public way to forget one.
        if _WS281X in sys.modules:
            vars(sys.modules[_WS281X])["_led_strip"] = None
        pixels.pin.deinit()
        raise
    return PixelStrip(pixels)
