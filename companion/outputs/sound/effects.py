"""The sound of each show, synthesised from a few notes."""

import io
import math
import wave
from array import array
from functools import cache
from typing import NamedTuple

from companion.engine.cues import Show
from hw.drivers.mixer import SAMPLE_RATE

_PEAK = 0.9 * 32767
_ATTACK_SECONDS = 0.004
_BELL = (1.0, 0.35, 0.12)
_BRASS = (1.0, 0.6, 0.45, 0.3, 0.15)


class Note(NamedTuple):
    start: float
    seconds: float
    pitch: float
    """A MIDI note number."""
    slide: float = 0.0
    """Semitones, over the note."""
    harmonics: tuple[float, ...] = _BELL


def _run(
    gap: float, seconds: float, *pitches: float, after: float = 0.0, harmonics: tuple[float, ...] = _BELL
) -> list[Note]:
    return [Note(after + gap * place, seconds, pitch, harmonics=harmonics) for place, pitch in enumerate(pitches)]


_SCORES = {
    Show.NOT_NOW: [Note(0, 0.1, 57, slide=-2)],
    Show.QUESTION: [Note(0, 0.18, 74, slide=4)],
    Show.UNDO: [Note(0, 0.25, 74, slide=-9)],
    Show.STEP: [Note(0, 0.12, 79)],
    Show.SPIN: [Note(1.0 * (1 - math.sqrt(1 - click / 14)), 0.03, 88 - click) for click in range(15)],
    Show.WHIRL: [Note(0.1 * turn + 0.012 * turn**2, 0.16, 60 - turn, slide=5) for turn in range(7)],
    Show.CLICKS: _run(0.15, 0.08, 81, 83, 81, 83, 81, 86),
    Show.ROLL: [Note(0.9 * (1 - 0.72**knock), 0.04, 55 + 7 * knock % 12, harmonics=_BRASS) for knock in range(9)],
    Show.FLIP: [Note(0, 0.3, 60, slide=19), Note(0.3, 0.3, 79, slide=-12)],
    Show.LAUNCH: [Note(0, 0.6, 48, slide=24, harmonics=_BRASS)],
    Show.SWAP: [Note(0, 0.35, 67, slide=9), Note(0, 0.35, 76, slide=-9)],
    Show.TUMBLE: _run(0.09, 0.15, 57, 53, 50, 45, 43, harmonics=_BRASS),
    Show.ROAR: [Note(0, 0.7, pitch, slide=-5, harmonics=_BRASS) for pitch in (50, 50.7, 57)],
    Show.SPARKLE: _run(0.06, 0.3, 84, 88, 91, 86, 93),
    Show.ARRIVAL: [*_run(0.14, 0.2, 62, 62, harmonics=_BRASS), Note(0.28, 0.6, 69, harmonics=_BRASS)],
    Show.DRUMROLL: _run(0.05, 0.05, *[45] * 40, harmonics=_BRASS),
    Show.PRIZE: _run(0.09, 0.5, 72, 76, 79, 84),
    Show.DEFEAT: _run(0.3, 0.5, 64, 62, 60, 55),
    Show.VICTORY: [
        *_run(0.15, 0.25, 62, 66, 69, 71, 69, 73, harmonics=_BRASS),
        *_run(0.0, 1.1, 62, 66, 69, 74, after=0.95, harmonics=_BRASS),
    ],
}


def seconds_of(show: Show) -> float:
    return max(note.start + note.seconds for note in _SCORES[show])


@cache
def effect_clip(show: Show) -> bytes:
    """A WAV file. Every note starts and ends at silence, so nothing clicks."""
    mix = [0.0] * (round(seconds_of(show) * SAMPLE_RATE) + 2)
    for note in _SCORES[show]:
        first, length, phase = round(note.start * SAMPLE_RATE), round(note.seconds * SAMPLE_RATE), 0.0
        cycle = [
            sum(level * math.sin(n * math.tau * k / 256) for n, level in enumerate(note.harmonics, 1))
            for k in range(256)
        ]
        step = 256 * 440 * 2 ** ((note.pitch - 69) / 12) / SAMPLE_RATE
        glide = 2 ** (note.slide / 12 / length)
        for sample in range(length):
            envelope = min(1.0, sample / (_ATTACK_SECONDS * SAMPLE_RATE)) * (1 - sample / length) ** 2
            mix[first + sample] += envelope * cycle[int(phase) & 255]
            phase, step = phase + step, step * glide
    gain = _PEAK / max(map(abs, mix))
    samples = array("h", (int(gain * value) for value in mix))
    clip = io.BytesIO()
    with wave.open(clip, "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return clip.getvalue()
