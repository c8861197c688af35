"""The programs that turn text into speech. Each runs apart, and gets the text on standard input only."""

import os
import shutil
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import NamedTuple, Protocol

from companion.base.errors import printable
from companion.outputs.sound import phonemes, piper_install
from companion.outputs.sound.cast import NARRATOR, Manner
from companion.outputs.sound.clips import SPEECH_RATE
from companion.outputs.sound.programs import Failed, Programs, kill
from companion.store.settings import Settings, Voice

HOW_TO_GET_ONE = "install one with `sudo apt install espeak-ng` (or `brew install espeak-ng`)"
_ESPEAK_SECONDS = 10
_PIPER_SECONDS = 60
_PIPER_STRETCH, _PIPER_NOISE = 1.15, ("--noise-scale", "0.25", "--noise-w", "0.3")
"""A little slower and steadier than its own, so that it drops fewer sounds."""
_PIPER_NICENESS = 15
"""It computes on every core. At this, the mixer and the loop still get one whenever they wake."""


class TextToSpeech(Protocol):
    @property
    def name(self) -> str: ...

    def key(self, manner: Manner) -> str:
        """Tells these clips from any that would sound different, in the cache."""

    def synthesise(self, text: str, manner: Manner = NARRATOR) -> bytes:
        """A clip as loud as any other voice's, with no silence to wait through. Raises `Failed`."""

    def rest(self) -> None:
        """Give back what memory can be spared. For the thread that synthesises."""

    def close(self) -> None:
        """Safe on any thread, even in the middle of a line."""


def speakable(text: str) -> str:
    """Both voices read what is between double brackets as phonemes, and espeak-ng obeys control characters."""
    return printable(" ".join(text.replace("[", " ").replace("]", " ").split()))


def _finished(clip: bytes, speed: float = 1.0) -> bytes:
    from companion.outputs.sound import samples

    sound = samples.resampled(samples.read(clip), SPEECH_RATE, speed)
    return samples.levelled(samples.trimmed(sound), samples.SPEECH)


class Espeak:
    def __init__(self, program: str, language: str) -> None:
        self.name = f"espeak-ng {language}"
        self._program = program
        self._language = language
        self._programs = Programs()

    def key(self, manner: Manner) -> str:
        return " ".join(self._flags(manner))

    def synthesise(self, text: str, manner: Manner = NARRATOR) -> bytes:
        command = [self._program, *self._flags(manner), "-b", "1", "-z", "--stdin", "--stdout"]
        try:
            return _finished(self._programs.run(command, speakable(text).encode(), _ESPEAK_SECONDS, niceness=0))
        except (Failed, ValueError) as error:
            raise Failed(f"espeak-ng failed ({error})") from error

    def rest(self) -> None:
        """Nothing outlives a sentence."""

    def close(self) -> None:
        self._programs.close()

    def _flags(self, manner: Manner) -> list[str]:
        voice = f"{self._language}+{manner.variant}" if manner.variant else self._language
        return ["-v", voice, "-s", str(round(155 * manner.pace)), "-p", str(round(55 + 5 * manner.semitones))]


class _Tuning(NamedTuple):
    """Piper has no pitch. A line is made too slow and played too fast, or the other way about."""

    model: Path
    stretch: float
    speed: float


class Piper:
    """A model takes over a second to load, so the narrator's process is kept, and that of the last character."""

    def __init__(self, program: str, model: Path, deep_model: Path | None = None) -> None:
        self.name = f"piper {model.name}"
        self._program = program
        self._model = model
        self._deep_model = deep_model
        self.models = [model, *filter(None, [deep_model])]
        self._programs = Programs()
        self._mend = phonemes.mender(self._programs)
        self._running: dict[_Tuning, tuple[subprocess.Popen[bytes], tempfile.TemporaryDirectory[str]]] = {}

    def key(self, manner: Manner) -> str:
        model, stretch, speed = self._tuning(manner)
        return f"piper {model.name} {stretch:.3f} {speed:.3f} {_PIPER_NOISE}"

    def synthesise(self, text: str, manner: Manner = NARRATOR) -> bytes:
        tuning, text = self._tuning(manner), speakable(text)
        try:
            clip = self._ask(tuning, self._mend(text) if phonemes.adds_an_r(tuning.model) else text)
            return _finished(clip, tuning.speed)
        except (Failed, OSError, ValueError) as error:
            self._end(tuning)
            raise Failed(str(error) if isinstance(error, Failed) else f"Piper failed ({error})") from error

    def rest(self) -> None:
        for tuning in self._running.keys() - {self._tuning(NARRATOR)}:
            self._end(tuning)

    def close(self) -> None:
        self._programs.close()
        for process, folder in tuple(self._running.values()):
            process.poll()
            folder.cleanup()

    def _tuning(self, manner: Manner) -> _Tuning:
        deep = self._deep_model if manner.is_deep else None
        speed = 2 ** ((manner.pitch if deep else manner.semitones) / 12)
        return _Tuning(deep or self._model, _PIPER_STRETCH * speed / manner.pace, speed)

    def _ask(self, tuning: _Tuning, text: str) -> bytes:
        process, folder = self._running.get(tuning) or self._start(tuning)
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(text.encode() + b"\n")
        # It names each file, on a line, once it is whole.
        line = b""
        # Windows cannot wait on a pipe with `select`.
        patience = threading.Timer(_PIPER_SECONDS, kill, [process])
        patience.daemon = True
        patience.start()
        try:
            while not (folder.name.encode() in line and line.rstrip().endswith(b".wav")):
                last, line = line, process.stdout.readline()
                if not line:
                    raise Failed(f"Piper stopped ({last.decode(errors='replace').strip() or 'no answer'})")
        finally:
            patience.cancel()
        path = Path(os.fsdecode(line[line.index(folder.name.encode()) :].rstrip()))
        clip = path.read_bytes()
        path.unlink()
        return clip

    def _start(self, tuning: _Tuning) -> tuple[subprocess.Popen[bytes], tempfile.TemporaryDirectory[str]]:
        if tuning != self._tuning(NARRATOR):
            self.rest()
        folder = tempfile.TemporaryDirectory(prefix="companion-piper-", ignore_cleanup_errors=True)
        flags = ["--length-scale", f"{tuning.stretch:.3f}", *_PIPER_NOISE]
        command = [self._program, "--model", str(tuning.model), *flags, "--output-dir", folder.name]
        # Piper's onnxruntime would otherwise report to its makers.
        environment = {"PYTHONUTF8": "1", "ORT_DISABLE_TELEMETRY": "1"}
        process = self._programs.start(command, environment, niceness=_PIPER_NICENESS, stderr=subprocess.STDOUT)
        self._running[tuning] = (process, folder)
        return self._running[tuning]

    def _end(self, tuning: _Tuning) -> None:
        if running := self._running.pop(tuning, None):
            self._programs.end(running[0])
            running[1].cleanup()


def find_voices(settings: Settings) -> list[TextToSpeech]:
    """The voices that are installed and allowed, the best first."""
    voices: list[TextToSpeech] = []
    if settings.voice in (Voice.AUTO, Voice.PIPER):
        found, deep = piper_install.installed_models(settings.language)
        # Path's own raises an error for a user who does not exist.
        model = Path(os.path.expanduser(settings.piper_model)) if settings.piper_model else found  # noqa: PTH111
        if model and (program := piper_install.find_piper()):
            voices.append(Piper(program, model, None if deep == model else deep))
    if settings.voice is not Voice.NONE and (program := shutil.which("espeak-ng")):
        voices.append(Espeak(program, settings.language))
    return voices
