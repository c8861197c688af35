"""NeoPixels, through either of Adafruit's libraries."""

import os
from contextlib import suppress
from itertools import compress, count
from operator import ne
from typing import Any

from hw.devices import Colour, Frame, PartError, SpiBus
from hw.drivers.imports import import_lightly
from hw.rig import Lights

# Otherwise Blinka may run pip as it is imported.
os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")

DARK: Colour = (0, 0, 0)
SPI_ZERO, SPI_ONE = 0b11000000, 0b11110000
"""On SPI each bit of a colour is one byte: a short pulse or a long one."""
MILLIAMPS_AT_FULL = 20
"""For each of a pixel's three LEDs."""
IDLE_MILLIAMPS = 1
"""For each pixel, even when it is dark."""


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


def spi_strip(bus: SpiBus, lights: Lights) -> PixelStrip:
    library, digits = import_lightly("neopixel_spi"), bytes.maketrans(b"01", bytes((SPI_ZERO, SPI_ONE)))

    class QuickPixels(library.NeoPixel_SPI):  # type: ignore[misc, name-defined]
        def _transmogrify(self, buffer: bytearray) -> None:
            # The library works out each bit in Python, which is most of the time from a press to its light.
            self._spibuf = bin(int.from_bytes(b"\1" + buffer))[3:].encode().translate(digits)

    return PixelStrip(QuickPixels(bus, lights.count, bpp=len(lights.order), auto_write=False, pixel_order=lights.order))


def plain_strip(lights: Lights) -> PixelStrip:
    import board
    import neopixel

    pin = getattr(board, f"D{lights.pin.number}")
    return PixelStrip(
        neopixel.NeoPixel(pin, lights.count, bpp=len(lights.order), auto_write=False, pixel_order=lights.order)
    )
