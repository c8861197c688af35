"""Playing a score through FluidSynth and a General MIDI SoundFont, where they are installed."""

import os
import shutil
import subprocess
import tempfile
from array import array
from operator import add
from pathlib import Path
from typing import NamedTuple

from companion.outputs.sound.instruments import INSTRUMENTS
from companion.outputs.sound.scores import Score
from hw.drivers.mixer import SAMPLE_RATE

_FONTS = ("/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/sounds/sf3/default-GM.sf3")
"""Debian points these at whichever is installed."""
_DRUMS = 9
_CHANNELS = [channel for channel in range(16) if channel != _DRUMS]
_TICKS_A_SECOND = 1000
_HEADER = b"MThd\0\0\0\6\0\0\0\1" + (_TICKS_A_SECOND // 2).to_bytes(2)
"""One track. A beat is half a second, unless a file says otherwise."""
_PATIENCE_SECONDS = 120


class Fluid(NamedTuple):
    program: str
    font: str

    def play(self, score: Score, tail: float) -> list[float]:
        """Raises `OSError` and `subprocess.SubprocessError`."""
        with tempfile.TemporaryDirectory(prefix="companion-music-") as folder:
            notes, sound = Path(folder, "score.mid"), Path(folder, "score.raw")
            notes.write_bytes(_midi(score, tail))
            flags = f"-niq -C 0 -g 0.5 -r {SAMPLE_RATE} -T raw -O float -o synth.dynamic-sample-loading=1".split()
            command = [self.program, *flags, "-F", str(sound), self.font, str(notes)]
            subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=_PATIENCE_SECONDS
            )
            stereo = array("f", sound.read_bytes())
        return list(map(add, stereo[::2], stereo[1::2]))[: round((score.seconds + tail) * SAMPLE_RATE)]


def find_fluid() -> Fluid | None:
    chosen, program = os.environ.get("COMPANION_SOUNDFONT"), shutil.which("fluidsynth")
    font = next((font for font in (_FONTS if chosen is None else (chosen,)) if Path(font).is_file()), None)
    return Fluid(program, os.path.realpath(font)) if program and font else None


def is_general_midi(score: Score) -> bool:
    kinds = [INSTRUMENTS[name] for name in {note.instrument for note in score.notes}]
    return not any(note.slide for note in score.notes) and all(
        (kind.program, kind.drum) != (None, None) for kind in kinds
    )


def _midi(score: Score, tail: float) -> bytes:
    programs = sorted(
        {program for note in score.notes if (program := INSTRUMENTS[note.instrument].program) is not None}
    )
    channels = dict(zip(programs, _CHANNELS, strict=False))
    events = [(0.0, 0, bytes((0xC0 | channel, program))) for program, channel in channels.items()]
    for note in score.notes:
        kind = INSTRUMENTS[note.instrument]
        channel, key = _DRUMS if kind.program is None else channels[kind.program], kind.drum or note.pitch
        # A SoundFont's loudness goes with the square of the velocity.
        events.append((note.start, 2, bytes((0x90 | channel, key, round(120 * note.level**0.5)))))
        events.append((note.start + 0.92 * note.seconds, 1, bytes((0x80 | channel, key, 0))))
    track, last = bytearray(), 0
    for seconds, _, event in [*sorted(events), (score.seconds + tail, 0, b"\xff\x2f\0")]:
        ticks = round(seconds * _TICKS_A_SECOND)
        track += _quantity(ticks - last) + event
        last = ticks
    return _HEADER + b"MTrk" + len(track).to_bytes(4) + track


def _quantity(number: int) -> bytes:
    """Seven bits a byte, with the top bit set in all but the last."""
    return bytes(0x80 | number >> shift & 0x7F for shift in (14, 7) if number >> shift) + bytes((number & 0x7F,))
