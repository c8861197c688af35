"""The colours, and each show as a function of time. Nothing flashes more than three times a second."""

import colorsys
import math
from collections.abc import Callable
from typing import NamedTuple

from companion.engine.cues import Show
from hw.devices import Colour

SEAT_COLOURS: dict[str, Colour] = {
    "seat1": (255, 24, 16),
    "seat2": (16, 72, 255),
    "seat3": (0, 220, 40),
    "seat4": (255, 190, 0),
}
WHITE: Colour = (255, 255, 255)
GOLD: Colour = (255, 140, 0)
VIOLET: Colour = (150, 40, 255)
WATER: Colour = (0, 170, 255)
LEAF: Colour = (90, 255, 0)


def shade(colour: Colour, level: float) -> Colour:
    level = min(1.0, max(0.0, level))
    return (int(colour[0] * level), int(colour[1] * level), int(colour[2] * level))


class Pattern(NamedTuple):
    seconds: float
    paint: Callable[[float, float, Colour], Colour]
    """From the time and the place along the strip, both 0 to 1, and the seat's colour."""


def _comet(centre: float, place: float, colour: Colour) -> Colour:
    return shade(colour, 1 - 6 * abs(place - centre))


def _spin(time: float, place: float, colour: Colour) -> Colour:
    return _comet(2.5 * (1 - (1 - time) ** 2) % 1, place, colour)


def _swap(time: float, place: float, colour: Colour) -> Colour:
    return max(_comet(time, place, colour), _comet(1 - time, place, WHITE), key=sum)


def _sparkle(time: float, place: float, colour: Colour) -> Colour:
    twinkle = math.sin(place * 97 + time * 12)
    return shade(WHITE if twinkle > 0.9 else colour, twinkle * math.sin(math.pi * time) * 1.5)


def _rainbow(time: float, place: float, colour: Colour) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb((place + 2 * time) % 1, 1, 255)
    return colour if abs(place - 0.5) < 2 * time - 1.5 else (int(red), int(green), int(blue))


PATTERNS = {
    Show.NOT_NOW: Pattern(0.4, lambda time, place, colour: shade(VIOLET, 0.3 * math.sin(math.pi * time))),
    Show.QUESTION: Pattern(0.3, lambda time, place, colour: shade(WHITE, 0.3 * math.sin(math.pi * time))),
    Show.UNDO: Pattern(0.4, lambda time, place, colour: _comet(1 - time, place, VIOLET)),
    Show.STEP: Pattern(0.4, lambda time, place, colour: _comet(time, place, colour)),
    Show.SPIN: Pattern(1.1, _spin),
    Show.WHIRL: Pattern(1.2, lambda time, place, colour: _spin(time, 2 * place % 1, WHITE)),
    Show.CLICKS: Pattern(0.9, lambda time, place, colour: _comet((int(6 * time) + 0.5) / 6, place, WATER)),
    Show.ROLL: Pattern(
        1.0, lambda time, place, colour: _comet(0.5 + 0.5 * (1 - time) * math.cos(9 * time), place, WHITE)
    ),
    Show.FLIP: Pattern(0.7, lambda time, place, colour: _comet(math.sin(math.pi * time), place, LEAF)),
    Show.LAUNCH: Pattern(0.7, lambda time, place, colour: _comet(time**3, place, GOLD)),
    Show.SWAP: Pattern(0.8, _swap),
    Show.TUMBLE: Pattern(0.8, lambda time, place, colour: shade(GOLD, 4 * (1 - time - place))),
    Show.ROAR: Pattern(
        1.0, lambda time, place, colour: shade(GOLD, 2 * math.sin(math.pi * time) - 3 * abs(place - 0.5))
    ),
    Show.SPARKLE: Pattern(1.2, _sparkle),
    Show.ARRIVAL: Pattern(1.2, lambda time, place, colour: shade(GOLD, 5 * (1.3 * time - place))),
    Show.DRUMROLL: Pattern(3.0, lambda time, place, colour: _comet(0.5 * time, min(place, 1 - place), GOLD)),
    Show.PRIZE: Pattern(1.5, lambda time, place, colour: shade(colour, 0.6 + 0.4 * math.sin(12 * place - 16 * time))),
    Show.DEFEAT: Pattern(2.0, lambda time, place, colour: shade(VIOLET, 1 - time)),
    Show.VICTORY: Pattern(5.0, _rainbow),
}
