"""The programs that turn text into speech. Each runs apart, and gets the text on standard input only."""

import os
import select
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Protocol

from companion.base import folders
from companion.base.errors import printable
from companion.store.settings import Settings, Voice

HOW_TO_GET_ONE = "install one with `sudo apt install espeak-ng` (or `brew install espeak-ng`)"
_PATIENCE_SECONDS = 60


class VoiceError(Exception):
    """The voice cannot speak. The message says why."""


class Synthesiser(Protocol):
    @property
    def name(self) -> str:
        """Tells this voice's clips from another's in the cache."""

    def synthesise(self, text: str) -> bytes:
        """A WAV file. Raises `VoiceError`."""

    def close(self) -> None: ...


def speakable(text: str) -> str:
    """Both voices read what is between double brackets as phonemes, and espeak-ng obeys control characters."""
    return printable(" ".join(text.replace("[", " ").replace("]", " ").split()))


class Espeak:
    def __init__(self, program: str, language: str) -> None:
        self.name = f"espeak-ng {language}"
        self._command = [program, "-v", language, "-s", "155", "-p", "55", "-b", "1", "-z", "--stdin", "-w"]

    def synthesise(self, text: str) -> bytes:
        try:
            # On a pipe espeak-ng cannot go back to put the length in the header.
            with tempfile.NamedTemporaryFile(suffix=".wav") as clip:
                subprocess.run(
                    [*self._command, clip.name],
                    input=speakable(text).encode(),
                    capture_output=True,
                    check=True,
                    timeout=_PATIENCE_SECONDS,
                )
                return Path(clip.name).read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise VoiceError(f"espeak-ng failed ({error})") from error

    def close(self) -> None:
        """Nothing outlives a sentence."""


class Piper:
    """It takes over a second to load, so it is started on first need and then kept."""

    def __init__(self, program: str, model: Path) -> None:
        self.name = f"piper {model.name}"
        self._command = [program, "--model", str(model), "--output-dir"]
        self._running: tuple[subprocess.Popen[bytes], tempfile.TemporaryDirectory[str]] | None = None

    def synthesise(self, text: str) -> bytes:
        try:
            process, folder = self._running or self._start()
            assert process.stdin is not None
            assert process.stdout is not None
            process.stdin.write(speakable(text).encode() + b"\n")
            # It names each file, on a line, once it is whole.
            line = b""
            while not (folder.name.encode() in line and line.rstrip().endswith(b".wav")):
                is_ready = select.select([process.stdout], [], [], _PATIENCE_SECONDS)[0]
                last, line = line, process.stdout.readline() if is_ready else b""
                if not line:
                    raise VoiceError(f"Piper stopped ({last.decode(errors='replace').strip() or 'no answer'})")
            path = Path(os.fsdecode(line[line.index(folder.name.encode()) :].rstrip()))
            clip = path.read_bytes()
            path.unlink()
        except (OSError, ValueError) as error:
            raise VoiceError(f"Piper failed ({error})") from error
        return clip

    def close(self) -> None:
        if self._running:
            (process, folder), self._running = self._running, None
            with process, folder:
                process.kill()

    def _start(self) -> tuple[subprocess.Popen[bytes], tempfile.TemporaryDirectory[str]]:
        folder = tempfile.TemporaryDirectory(prefix="companion-piper-")
        process = subprocess.Popen(
            [*self._command, folder.name],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # Piper's onnxruntime would otherwise report to its makers.
            env=os.environ | {"PYTHONUTF8": "1", "ORT_DISABLE_TELEMETRY": "1"},
        )
        self._running = (process, folder)
        return self._running


def find_voices(settings: Settings) -> list[Synthesiser]:
    """The voices that are installed and allowed, the best first."""
    voices: list[Synthesiser] = []
    if settings.voice in (Voice.AUTO, Voice.PIPER):
        models = sorted((folders.data_dir() / "voices").glob(f"{settings.language}*.onnx"))
        model = Path(settings.piper_model).expanduser() if settings.piper_model else next(iter(models), None)
        program = shutil.which("piper", path=str(Path(sys.executable).parent)) or shutil.which("piper")
        if program and model:
            voices.append(Piper(program, model))
    if settings.voice is not Voice.NONE and (program := shutil.which("espeak-ng")):
        voices.append(Espeak(program, settings.language))
    return voices
