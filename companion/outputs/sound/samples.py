"""A clip's samples: reading and writing them, and making each kind of sound as loud as it should be."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

Samples = NDArray[np.float32]
"""In the counts of a 16-bit clip."""

FULL_SCALE = 32768
_FRAME_SECONDS = 0.02
_GATE = 0.1
"""A frame this far under the loudest is a pause, and does not count towards loudness."""
_SILENCE = 0.008
_FAINTEST = 16
"""A sound that never gets above this, which is -66 dBFS, is a muted microphone's hiss."""
_ROOM_FRAMES = 20
"""Longer than any quiet sound in a word."""
_MARGIN_SECONDS = 0.03
_KNEE = 0.6
_BLOCK = 65536


class Loudness(NamedTuple):
    """As shares of full scale."""

    rms: float
    peak: float


# The peaks of speech, a dipped effect and music add up to less than 1, so the mix cannot clip.
SPEECH = Loudness(0.1, 0.62)
EFFECT = Loudness(0.1, 0.6)
MUSIC = Loudness(0.035, 0.16)


class Sound(NamedTuple):
    samples: Samples
    rate: int


def read(clip: bytes) -> Sound:
    """Raises `ValueError`."""
    try:
        counts, rate = soundfile.read(io.BytesIO(clip), dtype="int16")
    except soundfile.SoundFileError as error:
        raise ValueError("it is not a WAV file") from error
    return Sound(counts.astype(np.float32), rate)


def write(samples: ArrayLike, rate: int) -> bytes:
    return _file(np.asarray(samples, np.int16), rate, format="WAV")


def compressed(clip: bytes, *, is_exact: bool) -> bytes:
    """Opus would be a quarter smaller than MP3, but takes six times as long to make, while a child waits."""
    lossy = {"format": "MP3", "bitrate_mode": "VARIABLE", "compression_level": 0.9}
    return _file(*soundfile.read(io.BytesIO(clip), dtype="int16"), **({"format": "FLAC"} if is_exact else lossy))


def expanded(file: bytes) -> bytes:
    return write(*soundfile.read(io.BytesIO(file), dtype="int16"))


def _file(counts: NDArray[np.int16], rate: int, **kind: object) -> bytes:
    soundfile.write(file := io.BytesIO(), counts, rate, **kind)
    return file.getvalue()


def resampled(sound: Sound, rate: int, speed: float = 1.0) -> Sound:
    return Sound(soxr.resample(sound.samples, sound.rate * speed, rate), rate)


def joined(clips: Sequence[bytes]) -> bytes:
    """They must be of one rate."""
    sounds = list(map(read, clips))
    return write(np.concatenate([sound.samples for sound in sounds]), sounds[0].rate)


def frame_levels(sound: Sound) -> Samples:
    size = round(_FRAME_SECONDS * sound.rate)
    frames = sound.samples[: len(sound.samples) // size * size].reshape(-1, size)
    levels: Samples = np.sqrt(np.einsum("ij,ij->i", frames, frames) / size)
    return levels


def loudness(sound: Sound) -> float:
    """The RMS of the frames that are not pauses."""
    levels = frame_levels(sound)
    heard = levels[levels > _GATE * levels.max(initial=0)]
    return float(np.sqrt(np.mean(heard**2))) if len(heard) else 0.0


def fade(samples: Samples, rise: int, fall: int) -> None:
    """Make it start and end at silence, so that it does not click."""
    for end, length in ((samples, rise), (samples[::-1], fall)):
        end[:length] *= np.linspace(0, 1, length, endpoint=False)[: len(end)]


def trimmed(sound: Sound, *, is_in_a_room: bool = False) -> Sound:
    """Without the silence at its ends, or the noise of the room that it was recorded in. Raises `ValueError`."""
    levels, size = frame_levels(sound), round(_FRAME_SECONDS * sound.rate)
    _refuse_silence(loudest := levels.max(initial=0))
    floor = _SILENCE * loudest
    # A recorder may open with pure silence, which says nothing of the room.
    if is_in_a_room and len(recorded := levels[levels > 1]) > _ROOM_FRAMES:
        room = 1.5 * sliding_window_view(recorded, _ROOM_FRAMES).max(axis=1).min()
        floor = room if floor < room < loudest / 3 else floor
    heard, margin = np.flatnonzero(levels > floor), round(_MARGIN_SECONDS * sound.rate)
    kept = sound.samples[max(0, heard[0] * size - margin) : (heard[-1] + 1) * size + 2 * margin].copy()
    fade(kept, size // 8, size)
    return Sound(kept, sound.rate)


def levelled(sound: Sound, target: Loudness) -> bytes:
    """A clip of this loudness, with its peaks rounded off. Raises `ValueError` for silence."""
    _refuse_silence(level := loudness(sound))
    gain, knee = target.rms * FULL_SCALE / level, _KNEE * target.peak * FULL_SCALE
    room, counts = target.peak * FULL_SCALE - knee, np.empty(len(sound.samples), np.int16)
    # In blocks, since each step of the sum would make another copy of a whole song.
    for at in range(0, len(counts), _BLOCK):
        loud = gain * sound.samples[at : at + _BLOCK]
        under = loud.clip(-knee, knee)
        counts[at : at + _BLOCK] = under + room * np.tanh((loud - under) / room)
    return write(counts, sound.rate)


def _refuse_silence(level: float) -> None:
    if level < _FAINTEST:
        raise ValueError("it is silent")
