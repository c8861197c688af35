"""Playing cues in order, and dropping whatever play has left behind."""

from collections import deque
from collections.abc import Callable
from functools import partial

from companion.engine.cues import Show
from companion.outputs.events import Cue
from companion.outputs.sound.clips import Clips
from companion.outputs.sound.effects import effect_clip, seconds_of
from companion.store.settings import MAX_VOLUME
from hw.devices import PartError, Speaker
from hw.loop import Loop

_BREATH_SECONDS = 0.2
_LEAD_SECONDS = 0.25
"""The voice starts this far into an effect, unless the effect is the point."""
_HEARD_OUT = (Show.SPIN, Show.WHIRL, Show.CLICKS, Show.ROLL, Show.FLIP, Show.LAUNCH, Show.VICTORY, Show.DEFEAT)
_RETRY_SECONDS = 10.0


class Player:
    """It runs on a loop of its own, where it may block. Only `add` and `is_busy` are for other threads."""

    def __init__(
        self,
        loop: Loop,
        open_speaker: Callable[[], Speaker],
        clips: Clips,
        report: Callable[[str | None], None],
    ) -> None:
        self._loop = loop
        self._open_speaker = open_speaker
        self._clips = clips
        self._report = report
        self._speaker: Speaker | None = None
        self._failed_at: float | None = None
        self._waiting: deque[Show | str] = deque()
        self._added = self._taken = self._fresh_from = 0
        self._is_playing = False
        self._alarm = loop.alarm(partial(self._guarded, self._play_next))

    @property
    def is_busy(self) -> bool:
        return self._is_playing or self._taken != self._added

    def add(self, cue: Cue) -> None:
        self._added += 1
        if cue.interrupts:
            self._fresh_from = self._added
        self._loop.post(partial(self._guarded, partial(self._take, cue, self._added)))

    def close(self) -> None:
        speaker, self._speaker = self._speaker, None
        if speaker:
            speaker.close()

    def _take(self, cue: Cue, number: int) -> None:
        try:
            if number >= self._fresh_from and (speaker := self._speaker or self._reopen()):
                speaker.set_volume((cue.settings.volume / MAX_VOLUME) ** 2)
                if cue.interrupts:
                    self._waiting.clear()
                    self._is_playing = False
                    speaker.hush()
                self._waiting.extend((*(effect.show for effect in cue.effects), *cue.sentences))
                if not self._is_playing:
                    self._is_playing = True
                    self._alarm.set(self._loop.now)
        finally:
            self._taken = number

    def _play_next(self) -> None:
        if not self._waiting or self._speaker is None:
            self._is_playing = False
            return
        item, seconds = self._waiting.popleft(), 0.0
        clip = effect_clip(item) if isinstance(item, Show) else self._clips.get(item)
        if self._fresh_from > self._taken:
            # Play has moved on while this was being made.
            self._waiting.clear()
        elif clip and isinstance(item, Show):
            self._speaker.effect(clip)
            seconds = seconds_of(item) if item in _HEARD_OUT else min(_LEAD_SECONDS, seconds_of(item))
        elif clip:
            seconds = self._speaker.speak(clip) + _BREATH_SECONDS
        self._alarm.set(self._loop.clock() + seconds)

    def _reopen(self) -> Speaker | None:
        if self._failed_at is not None and self._loop.now - self._failed_at < _RETRY_SECONDS:
            return None
        self._speaker = self._open_speaker()
        if self._failed_at is not None:
            self._failed_at = None
            self._report(None)
        return self._speaker

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except PartError as error:
            self.close()
            self._waiting.clear()
            if self._failed_at is None:
                self._report(f"{error}. Play goes on with lights and text")
            self._is_playing, self._failed_at = False, self._loop.now
