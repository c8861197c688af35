"""Speech as clips, cached on disk so that a line is synthesised once."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from companion.base.phrase import Phrase
from companion.base.phrasebook import Phrasebook
from companion.outputs.sound.pronunciation import Respeller
from companion.outputs.sound.voices import Synthesiser, VoiceError

MAX_CACHE_BYTES = 200_000_000
_LIKELY_COUNTS = range(1, 7)
_LIKELY_KEYS = ("ask.", "news.", "guess.", "question.")


def likely_lines(book: Phrasebook, players: Iterable[str]) -> Iterator[str]:
    """The lines of ordinary play, the most pressing first."""
    keys = (key for prefix in _LIKELY_KEYS for key in book.wordings if key.startswith(prefix))
    for key in keys:
        slots = book.slots(key)
        if slots <= {"player", "count"} and len(slots) < 2:
            for player, count, variant in product(players, _LIKELY_COUNTS, range(len(book.wordings[key]))):
                yield book.say(Phrase(key, {"player": player, "count": count}), variant)


class Clips:
    """Safe on any thread. If a voice fails, the next one takes over."""

    def __init__(
        self, voices: list[Synthesiser], folder: Path, warn: Callable[[str], None], respell: Respeller = str
    ) -> None:
        self._voices = voices
        self._respell = respell
        self._folder = folder
        self._warn = warn
        self._speaking = threading.Lock()
        self._nobody_waits = threading.Event()
        self._nobody_waits.set()

    def get(self, text: str) -> bytes | None:
        """None if there is no voice."""
        text = self._respell(text)
        self._nobody_waits.clear()
        try:
            return self._cached(text) or self._make(text)
        finally:
            self._nobody_waits.set()

    def prepare(self, text: str) -> None:
        """Cache a line ahead of need, giving way to any that is needed now."""
        self._nobody_waits.wait()
        text = self._respell(text)
        for voice in self._voices[:1]:
            if not self._path(voice, text).exists():
                self._make(text)

    def prune(self) -> None:
        with suppress(OSError):
            kept = 0
            for path in sorted(self._folder.iterdir(), key=lambda path: -path.stat().st_mtime):
                kept += path.stat().st_size
                if kept > MAX_CACHE_BYTES:
                    path.unlink()

    def change_voices(self, voices: list[Synthesiser], respell: Respeller = str) -> None:
        before, self._voices, self._respell = self._voices, voices, respell
        for voice in before:
            voice.close()

    def close(self) -> None:
        self.change_voices([])

    def _path(self, voice: Synthesiser, text: str) -> Path:
        return self._folder / f"{hashlib.sha1(f'{voice.name} {text}'.encode()).hexdigest()}.wav"

    def _cached(self, text: str) -> bytes | None:
        for voice in self._voices[:1]:
            with suppress(OSError):
                clip = self._path(voice, text).read_bytes()
                # A power cut may leave a clip short. Its header says how long it should be.
                if clip.startswith(b"RIFF") and int.from_bytes(clip[4:8], "little") == len(clip) - 8:
                    return clip
        return None

    def _make(self, text: str) -> bytes | None:
        with self._speaking:
            for voice in list(self._voices):
                try:
                    clip = voice.synthesise(text)
                except VoiceError as error:
                    voice.close()
                    if voice in self._voices:
                        self._voices = self._voices[1:]
                        self._warn(f"voice: {error}")
                    continue
                with suppress(OSError):
                    self._folder.mkdir(parents=True, exist_ok=True)
                    self._path(voice, text).write_bytes(clip)
                return clip
        return None
