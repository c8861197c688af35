"""Plays a score: each note is a few decaying harmonics and a band of noise."""

import random
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from companion.outputs.sound import samples
from companion.outputs.sound.clips import RING_SECONDS, Use
from companion.outputs.sound.instruments import INSTRUMENTS, Hiss
from companion.outputs.sound.samples import Samples, Sound
from companion.outputs.sound.scores import Note, Score
from hw.drivers.mixer import SAMPLE_RATE

_RATE = SAMPLE_RATE // 2
"""Half the work, and a small speaker has little above it."""
_CYCLE = np.linspace(0, 1, 2048, endpoint=False)
_VIBRATO_HERTZ = 5.5
_HIGHEST_HISS_HERTZ = 7000
_ECHOES = ((0.043, 0.14), (0.097, 0.1), (0.171, 0.06))
"""Seconds and levels: a small room."""
_HELD = 0.92
"""A note is let go just before the next."""
_LOOP_RING_SECONDS = 2.0

_Curve = NDArray[np.float64]


def render_score(score: Score, use: Use) -> bytes:
    """Raises `ValueError` for one that cannot be heard."""
    if use is not Use.LOOP:
        played = _play(score, RING_SECONDS)
        samples.fade(played, 48, round(RING_SECONDS * SAMPLE_RATE))
        return samples.levelled(Sound(played, SAMPLE_RATE), samples.EFFECT)
    played, length = _play(score, _LOOP_RING_SECONDS), round(score.seconds * SAMPLE_RATE)
    samples.fade(played, 0, SAMPLE_RATE // 2)
    # What rings on past the end is heard over the beginning, so the loop has no join.
    loop = played[:length]
    for at in range(length, len(played), length):
        _mix_in(loop, played[at : at + length], 0, 1)
    return samples.levelled(Sound(loop, SAMPLE_RATE), samples.MUSIC)


def _play(score: Score, tail: float) -> Samples:
    """At the mixer's rate, with this many seconds for the last notes to ring."""
    mix, alike = np.zeros(round((score.seconds + tail) * _RATE), np.float32), defaultdict(list)
    for note in score.notes:
        alike[note._replace(start=0, level=1, stage=0)].append(note)
    for kind, notes in alike.items():
        sound = _note(kind)
        for note in notes:
            _mix_in(mix, sound, note.start, note.level * samples.FULL_SCALE)
    dry = mix.copy()
    for seconds, level in _ECHOES:
        _mix_in(mix, dry, seconds, level)
    return samples.resampled(Sound(mix, _RATE), SAMPLE_RATE).samples


def _mix_in(mix: Samples, sound: Samples, seconds: float, level: float) -> None:
    place = mix[round(seconds * _RATE) :][: len(sound)]
    place += level * sound[: len(place)]


def _note(note: Note) -> Samples:
    instrument, held = INSTRUMENTS[note.instrument], note.seconds * _HELD
    time = np.arange(round((held + instrument.release) * _RATE)) / _RATE
    hertz = 440 * 2 ** ((note.pitch - 69 + note.slide * np.minimum(1, time / held)) / 12)
    hertz *= (1 + instrument.vibrato * _sine(_VIBRATO_HERTZ * time)) * (1 + instrument.drop * np.exp(-40 * time))
    cycles, sound = hertz.cumsum() / _RATE, np.zeros(len(time), np.float32)
    for harmonics, decay, ratio in instrument.tones:
        # A harmonic over half the rate would fold back as a wrong note.
        heard = harmonics[: int(0.45 * _RATE / (hertz.max() * ratio))]
        table = sum((level * _sine(n * _CYCLE) for n, level in enumerate(heard, 1)), 0 * _CYCLE)
        sound += table.take((cycles * ratio * len(table)).astype(np.int64) % len(table)) * np.exp(-decay * time)
    if instrument.hiss:
        sound += _hiss(instrument.hiss, hertz) * np.exp(-instrument.hiss.decay * time)
    if instrument.flutter:
        sound *= 0.65 + 0.35 * _sine(instrument.flutter * time)
    samples.fade(sound, round(instrument.attack * _RATE), round(instrument.release * _RATE))
    return sound


def _sine(cycles: _Curve) -> _Curve:
    return np.sin(2 * np.pi * cycles)


def _hiss(hiss: Hiss, hertz: _Curve) -> _Curve:
    """A band of noise that follows the pitch: a tone whose loudness wanders at random, quicker for a wider band."""
    middle = np.minimum(hertz * hiss.ratio, _HIGHEST_HISS_HERTZ) / _RATE
    cycles = middle.cumsum()
    steps = 2 * hiss.width * cycles
    points = np.frombuffer(random.Random(len(hertz)).randbytes(int(steps[-1]) + 2), np.int8) / 128
    band: _Curve = np.interp(steps, np.arange(len(points)), points) * _sine(cycles)
    # A higher or narrower band is louder, as it would be from a filter.
    return hiss.level * 3.5 * np.sqrt(middle / hiss.width) * band
