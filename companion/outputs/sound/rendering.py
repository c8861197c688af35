"""Turning a score or a family's file into a clip. It runs as a program, so that the table never waits for it."""

import os
import pickle
import shutil
import subprocess
import sys
from array import array
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from operator import add
from pathlib import Path

from companion.outputs.sound import samples
from companion.outputs.sound.programs import Programs
from companion.outputs.sound.samples import Sound
from companion.outputs.sound.scores import Score
from companion.outputs.sound.synthesiser import synthesise
from hw.devices import PartError
from hw.drivers.mixer import SAMPLE_RATE, Decoder

RING_SECONDS = 0.4
"""An effect's last note rings this long after its score ends."""
_LOOP_RING_SECONDS = 2.0
_SPEECH_RATE = 22050
"""The voices' own, so that a recorded name joins a line as it is."""
_PATIENCE_SECONDS = 300


class Use(Enum):
    LOOP = auto()
    EFFECT = auto()
    WORDS = auto()


MAX_SECONDS = {Use.LOOP: 120, Use.EFFECT: 10, Use.WORDS: 20}
"""Of a family's file. The rest is left out."""


def render_score(score: Score, use: Use) -> bytes:
    tail = _LOOP_RING_SECONDS if use is Use.LOOP else RING_SECONDS
    played = synthesise(score, tail)
    if use is not Use.LOOP:
        return samples.levelled(
            Sound(samples.faded(played, 48, round(tail * SAMPLE_RATE)), SAMPLE_RATE), samples.EFFECT
        )
    # What rings on past the end is heard over the beginning, so the loop has no join.
    length = round(score.seconds * SAMPLE_RATE)
    played, loop = samples.faded(played, 0, SAMPLE_RATE // 2), [0.0] * length
    for at in range(0, len(played), length):
        lap = played[at : at + length]
        loop[: len(lap)] = map(add, loop, lap)
    return samples.levelled(Sound(loop, SAMPLE_RATE), samples.MUSIC)


def render_file(path: Path, use: Use) -> bytes:
    """Raises `ValueError`."""
    rate = _SPEECH_RATE if use is Use.WORDS else SAMPLE_RATE
    heard = _decoded(path, rate, MAX_SECONDS[use])[: MAX_SECONDS[use] * rate]
    if use is Use.LOOP:
        return samples.levelled(Sound(samples.faded(heard, rate // 100, rate // 20), rate), samples.MUSIC)
    return samples.levelled(Sound(heard, rate), samples.SPEECH if use is Use.WORDS else samples.EFFECT, is_trimmed=True)


def _decoded(path: Path, rate: int, seconds: int) -> "array[int]":
    with suppress(PartError), Decoder(rate) as decoder:
        return decoder.decode(path.read_bytes())
    # Phones record in AAC, which SDL cannot read.
    if ffmpeg := shutil.which("ffmpeg"):
        flags = f"-t {seconds} -f s16le -ac 1 -ar {rate} -".split()
        command = [ffmpeg, "-nostdin", "-protocol_whitelist", "file", "-i", f"file:{path}", *flags]
        if not (ran := subprocess.run(command, capture_output=True, check=False)).returncode:
            return array("h", ran.stdout)
    raise ValueError("it is not sound that can be read here. Save it as WAV, MP3, Ogg or FLAC")


def render_apart(programs: Programs, render: Callable[[], bytes]) -> bytes:
    """`render` is one of the functions here, with its arguments bound. Raises `Failed`."""
    paths = (str(Path(__file__).parents[3]), *filter(None, [os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-P", "-c", f"import {__name__} as rendering; rendering.main()"]
    return programs.run(command, pickle.dumps(render), _PATIENCE_SECONDS, {"PYTHONPATH": os.pathsep.join(paths)})


def main() -> None:
    try:
        sys.stdout.buffer.write(pickle.load(sys.stdin.buffer)())
    except (OSError, ValueError) as error:
        sys.exit(getattr(error, "strerror", None) or str(error))
