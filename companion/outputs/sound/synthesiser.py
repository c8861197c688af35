"""Plays a score: each note is a few decaying harmonics and a band of noise."""

import math
import random
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, repeat
from operator import add, mul

from companion.outputs.sound.instruments import INSTRUMENTS, Hiss
from companion.outputs.sound.samples import faded
from companion.outputs.sound.scores import Score
from hw.drivers.mixer import SAMPLE_RATE

_RATE = SAMPLE_RATE // 2
"""Half the work, and a small speaker has little above it."""
_TABLE = 2048
_VIBRATO_HERTZ = 5.5
_ECHOES = ((0.043, 0.14), (0.097, 0.1), (0.171, 0.06))
"""Seconds and levels: a small room."""
_HELD = 0.92
"""A note is let go just before the next."""


def synthesise(score: Score, tail: float) -> list[float]:
    """At the mixer's rate, with this many seconds for the last notes to ring."""
    mix = [0.0] * (round((score.seconds + tail) * _RATE) + 1)
    for note in score.notes:
        sound = _note(note.instrument, note.pitch, note.slide, round(note.seconds * _HELD * _RATE))
        _mix_in(mix, sound, round(note.start * _RATE), note.level)
    dry = mix.copy()
    for seconds, level in _ECHOES:
        _mix_in(mix, dry, round(seconds * _RATE), level)
    doubled = [0.0] * (2 * len(mix) - 1)
    doubled[::2], doubled[1::2] = mix, map(mul, map(add, mix, mix[1:]), repeat(0.5))
    return doubled


def _mix_in(mix: list[float], sound: Sequence[float], at: int, level: float) -> None:
    mix[at : at + len(sound)] = map(add, mix[at : at + len(sound)], map(mul, sound, repeat(level)))


@cache
def _note(name: str, pitch: int, slide: int, held: int) -> list[float]:
    instrument, hertz = INSTRUMENTS[name], 440 * 2 ** ((pitch - 69) / 12)
    length = held + round(instrument.release * _RATE)
    steps = [hertz / _RATE] * length
    """Cycles a sample."""
    if slide:
        steps = [step * 2 ** (slide / 12 * min(1, at / held)) for at, step in enumerate(steps)]
    if instrument.vibrato:
        steps = list(map(mul, steps, _wobble(_VIBRATO_HERTZ, 1, instrument.vibrato, length)))
    if instrument.drop:
        steps = [step * (1 + drop) for step, drop in zip(steps, _dying(instrument.drop, 40, length), strict=True)]
    cycles = list(accumulate(steps))
    sound = list(_hiss(instrument.hiss, steps)) if instrument.hiss else [0.0] * length
    for harmonics, decay, ratio in instrument.tones:
        # A harmonic over half the rate would fold back as a wrong note.
        table, scale = _cycle(harmonics[: int(0.45 / (max(steps) * ratio))]), _TABLE * ratio
        tone = [table[int(cycle * scale) % _TABLE] for cycle in cycles]
        sound = list(map(add, sound, map(mul, tone, _dying(1, decay, length))))
    if instrument.flutter:
        sound = list(map(mul, sound, _wobble(instrument.flutter, 0.65, 0.35, length)))
    return faded(sound, round(instrument.attack * _RATE), length - held)


@cache
def _cycle(harmonics: tuple[float, ...]) -> list[float]:
    angles = (math.tau * at / _TABLE for at in range(_TABLE))
    return [sum(level * math.sin(n * angle) for n, level in enumerate(harmonics, 1)) for angle in angles]


def _dying(level: float, decay: float, length: int) -> Iterable[float]:
    return accumulate(repeat(math.exp(-decay / _RATE), length - 1), mul, initial=level)


def _wobble(hertz: float, middle: float, depth: float, length: int) -> list[float]:
    return [middle + depth * math.sin(math.tau * hertz / _RATE * at) for at in range(length)]


def _hiss(hiss: Hiss, steps: Sequence[float]) -> Iterable[float]:
    """Noise through a band-pass filter that follows the pitch."""
    chance, low, band = random.Random(len(steps)), 0.0, 0.0
    for step, level in zip(steps, _dying(hiss.level, hiss.decay, len(steps)), strict=True):
        # Past 1, the filter would ring for ever.
        tuning = min(1.0, math.tau * step * hiss.ratio)
        low += tuning * band
        band += tuning * (2 * chance.random() - 1 - low - hiss.width * band)
        yield level * band
