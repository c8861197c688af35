"""Which Pi can run which library with no root. The installer asks before anything is installed."""

import re

from hw.clashes import SPI_DATA_PIN

USE_LGPIO = 'put `factory = "lgpio"` under `[pins]` in the rig file'
USE_SPI = f'wire the pixels to GPIO {SPI_DATA_PIN}, and put `driver = "spi"` under `[lights]` in the rig file'
TOO_FAST_TO_POLL = f"RPi.GPIO has to poll the pins, which is too slow for an optical spinner: {USE_LGPIO}"
# rpi_ws281x sends 12 bytes a pixel, in one SPI transfer of 4,096.
_MOST_WS281X_PIXELS = 338
# Piper takes 256 MB to load, which a board with 512 MB cannot spare.
_PIPER_KILOBYTES = 800_000


def is_pi_5(model: str) -> bool:
    return bool(re.search(r"Pi (5|500)\b|Module 5", model))


def against_rpi_gpio(model: str | None, *, has_optical_spinner: bool) -> str | None:
    """The reason, then a colon and the mend. `model` is None for a card that is not in its Pi yet."""
    if model and is_pi_5(model):
        return f"RPi.GPIO does not run on a Pi 5: {USE_LGPIO}"
    return TOO_FAST_TO_POLL if has_optical_spinner else None


def against_neopixel(model: str | None, pin: int, count: int, *, is_32_bit: bool) -> str | None:
    """As `against_rpi_gpio`. Up to the Pi 4 the library works through rpi_ws281x, and on a Pi 5 through its PIO."""
    if model is None:
        return None
    if is_pi_5(model):
        return f"on a Pi 5 the neopixel driver needs a 64-bit system: {USE_SPI}" if is_32_bit else None
    if pin != SPI_DATA_PIN:
        return (
            f"before the Pi 5, the neopixel driver needs root on GPIO {pin}, and the service has none: "
            f"wire the pixels to GPIO {SPI_DATA_PIN}, and put `pin = {SPI_DATA_PIN}` under `[lights]` in the rig file"
        )
    if count > _MOST_WS281X_PIXELS:
        return f"on SPI the neopixel driver cannot send {count} pixels: lower lights.count to {_MOST_WS281X_PIXELS}"
    return None


def against_piper(meminfo: str, *, is_32_bit: bool) -> str | None:
    """`meminfo` is the text of /proc/meminfo, or empty if that is not known. Piper has no 32-bit wheel."""
    kilobytes = re.search(r"^MemTotal: +(\d+)", meminfo, re.MULTILINE)
    is_small = kilobytes and int(kilobytes[1]) < _PIPER_KILOBYTES
    return "Piper needs a 64-bit system and 1 GB of memory" if is_32_bit or is_small else None
