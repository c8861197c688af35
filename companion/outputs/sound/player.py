"""Playing cues in order over the music, and dropping whatever play has left behind."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from companion.outputs.events import Cue
from companion.outputs.sound.clips import RING_SECONDS, seconds_of
from companion.outputs.sound.script import Sentence
from companion.outputs.sound.studio import PATIENCE_SECONDS, EffectStep, Music, Studio, Take
from companion.store.settings import MAX_VOLUME
from hw.devices import Levels, PartError, Speaker
from hw.drivers.mixer import FADE_SECONDS
from hw.loop import Alarm, Loop

DIPPED = 0.3
"""What is left of the music and an effect, under speech."""
WAKING_SECONDS = 0.3
"""A speaker that has been asleep plays nothing for a moment."""
_BREATH_SECONDS = 0.25
_POLL_SECONDS = 0.02
_DIP_STEP, _RISE_STEP = 0.24, 0.02
_RETRY_SECONDS = 10.0
_IDLE_SECONDS = 60.0
_REST_SECONDS, _REST_IN_A_GAME_SECONDS = 12.0, 300.0
"""An open mixer costs more than all else in an idle box, so after this much quiet it is closed."""


def loudness_of(volume: int) -> float:
    """The mixer has 128 steps, and the lowest volume must still be several of them."""
    return ((volume + 1.5) / (MAX_VOLUME + 1.5)) ** 2 if volume else 0.0


class Player:
    """It runs on a loop of its own. Only `add`, `is_busy` and `names` are for other threads."""

    def __init__(
        self, loop: Loop, open_speaker: Callable[[], Speaker], studio: Studio, report: Callable[[str | None], None]
    ) -> None:
        self.names: Sequence[str] = ()
        """What the board on the table calls things."""
        self._loop = loop
        self._open_speaker = open_speaker
        self._studio = studio
        self._report = report
        self._speaker: Speaker | None = None
        self._failed_at: float | None = None
        self._awake_at = 0.0
        self._cue: Cue | None = None
        self._waiting: deque[tuple[EffectStep | Sentence, Take]] = deque()
        self._due: float | None = None
        """When the turn of the first that is waiting came."""
        self._added = self._taken = self._fresh_from = 0
        self._is_playing = self._is_speaking = False
        self._music: Music | None = None
        self._next_music: Take | None = None
        self._music_share = self._effect_share = 1.0
        self._next, self._ramp, self._tuning, self._rest, self._idle = map(
            self._alarm, (self._play_next, self._step_levels, self._start_music, self._wind_down, self._prepare_all)
        )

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
        self._forget()
        self._music = self._next_music = None
        self._is_speaking = False
        if speaker:
            speaker.close()

    def _take(self, cue: Cue, number: int) -> None:
        try:
            if number < self._fresh_from or not (speaker := self._speaker or self._reopen()):
                return
            self._cue = cue
            if cue.interrupts:
                self._forget()
                speaker.hush()
            steps = [(step, self._studio.take(step)) for step in self._studio.steps(cue)]
            self._set_levels()
            if cue.say or not self._is_speaking or cue.interrupts:
                self._waiting.extend(steps)
            elif steps and (clip := steps[0][1].clip(0)):
                # A press that is only answered by a sound is answered now, and not after the speech in hand.
                speaker.effect(clip)
            if not self._next.is_set:
                self._play_next()
            self._change_music(self._studio.music(cue))
            self._studio.expect(cue, self.names)
            self._idle.set(self._loop.now + _IDLE_SECONDS)
        finally:
            self._taken = number

    def _forget(self) -> None:
        for _, take in self._waiting:
            take.drop()
        self._waiting.clear()
        self._next.clear()
        self._due, self._is_playing = None, False

    def _play_next(self) -> None:
        now = self._loop.clock()
        if not (self._waiting and self._speaker):
            self._is_playing = False
            self._dip(False)
            is_in_a_game = self._cue and self._cue.display.players
            self._rest.set(now + (_REST_IN_A_GAME_SECONDS if is_in_a_game else _REST_SECONDS))
            return
        self._rest.clear()
        self._due = now if self._due is None else self._due
        is_overdue = now - self._due >= PATIENCE_SECONDS + _POLL_SECONDS
        # A clip that is overdue lets those behind it go first, and the table need not wait for it.
        for step, take in tuple(self._waiting) if is_overdue else (self._waiting[0],):
            clip = take.clip(now - self._due)
            if clip and now < self._awake_at:
                break
            if clip or take.is_lost or (is_overdue and isinstance(step, EffectStep)):
                self._due = None if take is self._waiting[0][1] else self._due
                self._waiting.remove((step, take))
                self._is_playing = True
                self._next.set(now + (self._sound(self._speaker, step, clip) if clip else 0.0))
                return
        self._is_playing = not is_overdue
        self._next.set(now + _POLL_SECONDS)

    def _sound(self, speaker: Speaker, step: EffectStep | Sentence, clip: bytes) -> float:
        """Returns how long the next must wait."""
        if isinstance(step, Sentence):
            self._dip(True)
            return speaker.speak(clip) + _BREATH_SECONDS
        self._effect_share = 1.0
        if step.is_heard_out or not self._waiting:
            self._dip(False)
        self._set_levels()
        speaker.effect(clip)
        return max(0.0, seconds_of(clip) - RING_SECONDS) if step.is_heard_out else 0.0

    def _dip(self, is_speaking: bool) -> None:
        self._is_speaking = is_speaking
        self._step_levels()

    def _step_levels(self) -> None:
        """The music goes down before the first word is out, and comes up slowly."""
        if self._is_speaking:
            self._music_share, self._effect_share = max(DIPPED, self._music_share - _DIP_STEP), DIPPED
        else:
            self._music_share = min(1.0, self._music_share + _RISE_STEP)
            self._effect_share = min(1.0, self._effect_share + _RISE_STEP)
        self._set_levels()
        if self._music_share != (DIPPED if self._is_speaking else 1.0):
            self._ramp.set(self._loop.clock() + _POLL_SECONDS)

    def _set_levels(self) -> None:
        if self._speaker and self._cue:
            volume = loudness_of(self._cue.settings.volume)
            music = self._music_share * (self._music.level if self._music else DIPPED)
            self._speaker.set_levels(Levels(volume, volume * self._effect_share, volume * music))

    def _change_music(self, music: Music | None) -> None:
        before, self._music = self._music, music
        if self._speaker and (before and before.track.key) != (music and music.track.key):
            self._next_music = self._studio.take_track(music.track) if music else None
            if music:
                self._start_music()
            else:
                self._speaker.music(None)

    def _start_music(self) -> None:
        if not (self._speaker and self._next_music):
            return
        if (clip := self._next_music.clip(0)) or self._next_music.is_lost:
            self._next_music = None
            self._set_levels()
            self._speaker.music(clip)
        else:
            self._tuning.set(self._loop.clock() + 5 * _POLL_SECONDS)

    def _wind_down(self) -> None:
        if self._music:
            self._change_music(None)
            self._rest.set(self._loop.now + FADE_SECONDS)
        else:
            self.close()

    def _prepare_all(self) -> None:
        if self._cue:
            self._studio.expect(self._cue, self.names, is_idle=True)

    def _reopen(self) -> Speaker | None:
        if self._failed_at is not None and self._loop.now - self._failed_at < _RETRY_SECONDS:
            return None
        self._speaker = self._open_speaker()
        self._awake_at = self._loop.clock() + WAKING_SECONDS
        if self._failed_at is not None:
            self._failed_at = None
            self._report(None)
        return self._speaker

    def _alarm(self, action: Callable[[], None]) -> Alarm:
        return self._loop.alarm(partial(self._guarded, action))

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception as error:  # Whatever it was, the thread must live to try the next cue.
            self.close()
            if self._failed_at is None:
                cause = error if isinstance(error, PartError) else repr(error)
                self._report(f"{cause}. Play goes on with lights and text")
            self._failed_at = self._loop.now
