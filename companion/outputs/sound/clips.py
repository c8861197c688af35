"""A clip is a mono 16-bit WAV file, held as bytes. This is what can be known of one without its samples."""

import io
import wave
from enum import StrEnum, auto

SPEECH_RATE = 22050
"""Of every voice and recording, so that they join as they are. Music and effects are at the mixer's rate."""
RING_SECONDS = 0.4
"""An effect's last note rings this long after its score ends."""


class Use(StrEnum):
    LOOP = auto()
    EFFECT = auto()
    WORDS = auto()


def seconds_of(clip: bytes) -> float:
    with wave.open(io.BytesIO(clip)) as file:
        return float(file.getnframes() / file.getframerate())
