"""Lines as clips: each is synthesised once, by the best voice that is working."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.outputs.sound.cache import Cache
from companion.outputs.sound.cast import NARRATOR, Manner
from companion.outputs.sound.programs import Failed
from companion.outputs.sound.voices import TextToSpeech

_REST_SECONDS = 30.0
"""How long a voice that has failed leaves the lines to the next."""


class Line(NamedTuple):
    """Words as the voice is given them."""

    text: str
    manner: Manner = NARRATOR


class Speech:
    """One thread may call `make` and `rest`, and any the others. `report` is told the fault, or None when it ends."""

    def __init__(
        self,
        voices: Sequence[TextToSpeech],
        cache: Cache,
        warn: Callable[[str], None],
        report: Callable[[str | None], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.voices = voices
        self._cache = cache
        self._warn = warn
        self._report = report
        self._clock = clock
        self._failed_at: dict[TextToSpeech, float] = {}
        self._is_mute = self._is_closed = False

    @property
    def is_well(self) -> bool:
        """Whether there is a best voice, and it made the last line that it was given."""
        return bool(self.voices) and self.voices[0] not in self._failed_at

    def key(self, line: Line) -> str:
        """In the cache, as the best voice says it."""
        return _key(self.voices[0], line) if self.voices else ""

    def make(self, line: Line) -> bytes | None:
        fault = None
        for voice in self.voices:
            if clip := self._cache.get(_key(voice, line)):
                return clip
            failed_at = self._failed_at.get(voice)
            if failed_at is not None and self._clock() - failed_at < _REST_SECONDS and voice is not self.voices[-1]:
                continue
            try:
                clip = self._twice(voice, line)
            except Failed as error:
                fault = str(error)
                self._failed_at[voice] = self._clock()
                if failed_at is None and voice is not self.voices[-1] and not self._is_closed:
                    self._warn(f"voice: {error}. Another speaks until it works again")
                continue
            self._failed_at.pop(voice, None)
            self._set_fault(None)
            return clip
        self._set_fault(fault)
        return None

    def make_quickly(self, line: Line) -> bytes | None:
        """In the plainest voice, for when the best is too slow."""
        try:
            return self._cache.get(_key(self.voices[-1], line)) or self._once(self.voices[-1], line)
        except Failed:
            return None

    def rest(self) -> None:
        for voice in self.voices:
            voice.rest()

    def hand_over(self) -> None:
        """Other voices take over, so any fault of these is over."""
        self._set_fault(None)
        self.close()

    def close(self) -> None:
        self._is_closed = True
        for voice in self.voices:
            voice.close()

    def _twice(self, voice: TextToSpeech, line: Line) -> bytes:
        """A program that has failed once will often work the next time, and then no line is lost."""
        try:
            return self._once(voice, line)
        except Failed as error:
            if voice in self._failed_at or self._is_closed:
                raise
            clip = self._once(voice, line)
            self._warn(f"voice: {error}. It worked at the second try")
            return clip

    def _once(self, voice: TextToSpeech, line: Line) -> bytes:
        clip = voice.synthesise(*line)
        self._cache.put(key := _key(voice, line), clip, is_exact=False)
        # As it will sound every other time.
        return self._cache.get(key) or clip

    def _set_fault(self, fault: str | None) -> None:
        if bool(fault) != self._is_mute and not self._is_closed:
            self._is_mute = bool(fault)
            self._report(fault)


def _key(voice: TextToSpeech, line: Line) -> str:
    return f"{voice.key(line.manner)} {line.text}"
