"""A family's file as a clip: `python -m companion.outputs.sound.decoding USE FILE` writes it to standard output.

It is a program of its own, so that no file can crash the table, and so that its memory is given back.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile
import soxr

from companion.outputs.sound import samples
from companion.outputs.sound.clips import SPEECH_RATE, Use
from companion.outputs.sound.samples import Samples, Sound
from hw.drivers.mixer import SAMPLE_RATE

MAX_SECONDS = {Use.LOOP: 120, Use.EFFECT: 10, Use.WORDS: 20}
"""The rest is never decoded."""
_RATES = range(1000, 768_001)
_BLOCK = 65536
_WILDEST = 100_000
"""A file of floats may hold anything, and some hold 16-bit counts."""


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Otherwise soundfile seeks after each block, which makes an MP3 click."""
        return False


def render_file(path: Path, use: Use) -> bytes:
    """Raises `ValueError`."""
    rate = SPEECH_RATE if use is Use.WORDS else SAMPLE_RATE
    sound = Sound(_decoded(path, rate, MAX_SECONDS[use]), rate)
    if use is Use.LOOP:
        samples.fade(sound.samples, rate // 100, rate // 20)
        return samples.levelled(sound, samples.MUSIC)
    if use is Use.WORDS:
        return samples.levelled(samples.trimmed(sound, is_in_a_room=True), samples.SPEECH)
    return samples.levelled(samples.trimmed(sound), samples.EFFECT)


def _decoded(path: Path, rate: int, seconds: int) -> Samples:
    with suppress(soundfile.SoundFileError):
        return _read(bytes(path), rate, seconds)
    # Phones record in AAC, which libsndfile cannot read.
    if ffmpeg := shutil.which("ffmpeg"):
        command = [ffmpeg, "-nostdin", "-v", "quiet", "-protocol_whitelist", "file", "-i", f"file:{path}"]
        with (
            subprocess.Popen([*command, "-t", str(seconds), "-f", "au", "-"], stdout=subprocess.PIPE) as converting,
            suppress(soundfile.SoundFileError),
        ):
            assert converting.stdout is not None
            return _read(converting.stdout.fileno(), rate, seconds)
    raise ValueError("it is not sound that can be read here. Save it as WAV, MP3, Ogg or FLAC")


def _read(source: bytes | int, rate: int, seconds: int) -> Samples:
    # Memory that is never written to costs nothing.
    whole, length = np.empty(seconds * rate, np.float32), 0
    with _Stream(source, closefd=False) as file:
        if file.samplerate not in _RATES:
            raise ValueError(f"its rate of {file.samplerate:,} Hz is not from {_RATES[0]:,} to {_RATES[-1]:,}")
        for block in _resampled(_mono(file), file.samplerate, rate):
            place = whole[length:][: len(block)]
            place[:], length = block[: len(place)] * samples.FULL_SCALE, length + len(place)
            if length == len(whole):
                break
    heard = whole[:length]
    # A microphone's steady offset is no sound.
    heard -= heard.mean() if length else 0
    return heard


def _resampled(blocks: Iterator[Samples], before: int, after: int) -> Iterator[Samples]:
    stream = soxr.ResampleStream(before, after, 1)
    yield from map(stream.resample_chunk, blocks)
    yield stream.resample_chunk(np.zeros(0, np.float32), last=True)


def _mono(file: _Stream) -> Iterator[Samples]:
    """A side that is wired the wrong way round would cancel the other, so it is turned over."""
    alike, power = np.zeros((2, file.channels))
    frames = min(file.samplerate, _BLOCK // file.channels)
    # One that was cut short is heard as far as it goes.
    with suppress(soundfile.SoundFileError):
        while len(block := np.nan_to_num(file.read(frames, "float32", always_2d=True)).clip(-_WILDEST, _WILDEST)):
            alike += np.einsum("ij,i->j", block, block[:, 0])
            power += np.einsum("ij,ij->j", block, block)
            shares = np.where(alike < -0.5 * np.sqrt(power * power[0]), -1, 1) / file.channels
            yield np.einsum("ij,j->i", block, shares.astype(np.float32))


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(render_file(Path(sys.argv[2]), Use(sys.argv[1])))
    except ValueError as error:
        sys.exit(str(error))
