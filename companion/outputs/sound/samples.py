"""Clips, which are mono 16-bit WAV files held as bytes, and how loud each kind is made."""

import io
import math
import wave
from array import array
from collections.abc import Iterable, Sequence
from operator import mul
from typing import NamedTuple

FULL_SCALE = 32768
_FRAME_SECONDS = 0.02
_GATE = 0.1
"""A frame this far under the loudest is a pause, and does not count towards loudness."""
_SILENCE = 0.008
_MARGIN_SECONDS = 0.03
_KNEE = 0.6


class Loudness(NamedTuple):
    """As shares of full scale."""

    rms: float
    peak: float


# The peaks of speech, a dipped effect and music add up to less than 1, so the mix cannot clip.
SPEECH = Loudness(0.1, 0.62)
EFFECT = Loudness(0.1, 0.6)
MUSIC = Loudness(0.035, 0.16)


class Sound(NamedTuple):
    samples: Sequence[float]
    rate: int


def read(clip: bytes) -> Sound:
    """Raises `ValueError`."""
    try:
        with wave.open(io.BytesIO(clip)) as file:
            if file.getparams()[:2] != (1, 2) or not file.getframerate():
                raise ValueError("it is not 16-bit mono")
            frames = file.readframes(len(clip) // 2)
            return Sound(array("h", frames[: len(frames) // 2 * 2]), file.getframerate())
    except (wave.Error, EOFError, RuntimeError) as error:
        raise ValueError("it is not a WAV file") from error


def write(samples: Iterable[float], rate: int) -> bytes:
    clip = io.BytesIO()
    with wave.open(clip, "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(samples if isinstance(samples, array) else array("h", map(int, samples)))
    return clip.getvalue()


def seconds_of(clip: bytes) -> float:
    with wave.open(io.BytesIO(clip)) as file:
        return float(file.getnframes() / file.getframerate())


def frame_levels(sound: Sound) -> list[float]:
    size = round(_FRAME_SECONDS * sound.rate)
    frames = (sound.samples[at : at + size] for at in range(0, len(sound.samples), size))
    return [math.sqrt(sum(map(mul, frame, frame)) / size) for frame in frames]


def loudness(levels: Sequence[float]) -> float:
    """The RMS of the frames that are not pauses."""
    gate = _GATE * max(levels, default=0)
    heard = [level**2 for level in levels if level > gate]
    return math.sqrt(sum(heard) / len(heard)) if heard else 0.0


def levelled(sound: Sound, target: Loudness, *, is_trimmed: bool = False) -> bytes:
    """A clip of this loudness, with its peaks rounded off. Raises `ValueError` for silence."""
    levels, samples = frame_levels(sound), sound.samples
    if not any(levels):
        raise ValueError("it is silent")
    if is_trimmed:
        floor, size = _SILENCE * max(levels), round(_FRAME_SECONDS * sound.rate)
        heard = [at for at, level in enumerate(levels) if level > floor]
        margin = round(_MARGIN_SECONDS * sound.rate)
        samples = faded(
            samples[max(0, heard[0] * size - margin) : (heard[-1] + 1) * size + 2 * margin], size // 8, size
        )
    gain, knee = target.rms * FULL_SCALE / loudness(levels), _KNEE * target.peak * FULL_SCALE
    room, edge = target.peak * FULL_SCALE - knee, knee / gain
    return write(
        [
            gain * x if -edge < x < edge else math.copysign(knee + room * math.tanh((gain * abs(x) - knee) / room), x)
            for x in samples
        ],
        sound.rate,
    )


def faded(samples: Sequence[float], rise: int, fall: int) -> list[float]:
    """Starting and ending at silence, so that it does not click."""
    shaped = list(samples)
    for at in range(min(rise, len(shaped))):
        shaped[at] *= at / rise
    for at in range(min(fall, len(shaped))):
        shaped[-1 - at] *= at / fall
    return shaped


def joined(clips: Sequence[bytes]) -> bytes:
    """One after another, at the rate of the longest."""
    if len(clips) == 1:
        return clips[0]
    rate, whole = read(max(clips, key=len)).rate, array("h")
    for samples, its_rate in map(read, clips):
        if its_rate != rate:
            places = (at * its_rate / rate for at in range((len(samples) - 1) * rate // its_rate))
            samples = [samples[int(at)] * (1 - at % 1) + samples[int(at) + 1] * (at % 1) for at in places]
        whole.extend(samples if isinstance(samples, array) else map(int, samples))
    return write(whole, rate)
