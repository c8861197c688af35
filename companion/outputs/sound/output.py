"""The sound output, and the two threads behind it."""

import threading
from collections.abc import Callable
from queue import SimpleQueue

from companion.base import folders
from companion.engine.cues import Show
from companion.outputs.events import Cue, Event, Output
from companion.outputs.sound.clips import Clips, likely_lines
from companion.outputs.sound.effects import effect_clip
from companion.outputs.sound.player import Player
from companion.outputs.sound.pronunciation import open_pronunciation
from companion.outputs.sound.voices import HOW_TO_GET_ONE, Piper, find_voices
from companion.store.settings import Settings, Voice
from hw.drivers.mixer import Mixer
from hw.loop import Loop
from hw.rig import SoundOutput as Card

SOUND = "sound"


class SoundOutput(Output):
    def __init__(
        self, card: Card, settings: Settings, warn: Callable[[str], None], report: Callable[[str | None], None]
    ) -> None:
        """`warn` and `report` are called from any thread."""

        def open_speaker() -> Mixer:
            from hw.pi import route_sound

            # Chosen at each try, since a USB speaker may be plugged in late.
            route_sound(card)
            return Mixer()

        voices = find_voices(settings)
        if not voices and settings.voice is not Voice.NONE:
            warn(f"voice: there is none, so nothing is spoken: {HOW_TO_GET_ONE}")
        elif settings.voice is Voice.PIPER and not isinstance(voices[0], Piper):
            warn("voice: Piper or its model is not installed, so espeak-ng speaks")
        self._warn = warn
        self._language = settings.language
        self._loop = Loop()
        self.clips = Clips(voices, folders.data_dir() / "speech", warn, open_pronunciation(self._language, warn))
        self._player = Player(self._loop, open_speaker, self.clips, report)
        self._prepared_for: Cue | None = None
        self._to_prepare: SimpleQueue[Cue | None] = SimpleQueue()
        self._threads = [threading.Thread(target=run, name=SOUND, daemon=True) for run in (self._play, self._prepare)]
        for thread in self._threads:
            thread.start()

    @property
    def is_busy(self) -> bool:
        return self._player.is_busy

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self._tell(event)

    def _tell(self, cue: Cue) -> None:
        if cue.book.language != self._language:
            self._language = cue.book.language
            self.clips.change_voices(find_voices(cue.settings), open_pronunciation(self._language, self._warn))
        self._player.add(cue)
        last = self._prepared_for
        if last is None or last.book is not cue.book or last.display.players != cue.display.players:
            self._prepared_for = cue
            self._to_prepare.put(cue)

    def close(self) -> None:
        self._prepared_for = None
        self._to_prepare.put(None)
        self._loop.stop()
        self.clips.close()
        for thread in self._threads:
            thread.join(timeout=2)

    def _play(self) -> None:
        self._loop.run()
        self._player.close()

    def _prepare(self) -> None:
        self.clips.prune()
        for cue in iter(self._to_prepare.get, None):
            for line in dict.fromkeys((*cue.sentences, *likely_lines(cue.book, cue.display.players))):
                if self._prepared_for is not cue:
                    break
                self.clips.prepare(line)
            else:
                for show in Show:
                    effect_clip(show)
