"""The table's speech as clips, for a browser that has no voice of its own."""

import threading
from collections import deque
from typing import TYPE_CHECKING

from companion.base import folders
from companion.outputs.events import Cue
from companion.outputs.sound.clips import Clips
from companion.outputs.sound.pronunciation import open_pronunciation
from companion.outputs.sound.voices import find_voices

if TYPE_CHECKING:
    from companion.station.session import Session

_CUES_KEPT = 16


class PageVoice:
    """It says only what the table has just said, so no request chooses the words."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._cues: deque[Cue] = deque(maxlen=_CUES_KEPT)
        self._own: tuple[str, Clips] | None = None
        self._choosing = threading.Lock()

    def remember(self, cue: Cue) -> None:
        self._cues.append(cue)

    def clip(self, serial: int, sentence: int) -> bytes | None:
        """It may block, so it is never called on the loop."""
        sentences = next((cue.sentences for cue in tuple(self._cues) if cue.serial == serial), ())
        return self._clips().get(sentences[sentence]) if sentence < len(sentences) else None

    def close(self) -> None:
        if self._own:
            self._own[1].close()

    def _clips(self) -> Clips:
        if self._session.sound:
            return self._session.sound.clips
        station = self._session.station
        with self._choosing:
            if self._own is None or self._own[0] != station.settings.language:
                self.close()
                respell = open_pronunciation(station.settings.language, self._warn)
                clips = Clips(find_voices(station.settings), folders.data_dir() / "speech", self._warn, respell)
                clips.prune()
                self._own = (station.settings.language, clips)
            return self._own[1]

    def _warn(self, message: str) -> None:
        self._session.station.loop.post(lambda: self._session.station.warn(message))
