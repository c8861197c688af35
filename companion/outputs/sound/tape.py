"""A speaker that writes down what it is given on a simulated clock, and mixes it afterwards as the mixer would."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from companion.outputs.events import Cue, Event, Output
from companion.outputs.sound.clips import seconds_of
from companion.outputs.sound.player import Player
from companion.outputs.sound.samples import FULL_SCALE, Samples, Sound, read, resampled
from companion.outputs.sound.studio import Studio
from companion.outputs.sound.worker import AtOnce
from companion.store.settings import Settings
from hw.devices import Levels
from hw.drivers.mixer import FADE_SECONDS, SAMPLE_RATE
from hw.loop import Loop

SPEECH, EFFECTS, MUSIC = CHANNELS = range(3)
_BLOCK = 960
"""Samples for which a level holds, as one does for a buffer of the mixer's."""


@dataclass
class Played:
    channel: int
    clip: bytes
    start: float
    end: float
    """When it ended, was cut off, or had faded."""


class Tape:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.played: list[Played] = []
        self._times, self._levels = [0.0], [Levels(0, 0, 0)]

    def effect(self, clip: bytes) -> None:
        self._play(EFFECTS, clip, seconds_of(clip))

    def speak(self, clip: bytes) -> float:
        self._play(SPEECH, clip, seconds_of(clip))
        return seconds_of(clip)

    def hush(self) -> None:
        self._play(SPEECH)

    def music(self, clip: bytes | None) -> None:
        self._play(MUSIC, clip, math.inf, FADE_SECONDS)

    def set_levels(self, levels: Levels) -> None:
        self._times.append(self._clock())
        self._levels.append(levels)

    def close(self) -> None:
        for channel in CHANNELS:
            self._play(channel)

    def mix(self, start: float, end: float, channels: Iterable[int] = CHANNELS) -> Sound:
        first, wanted = round(start * SAMPLE_RATE), set(channels)
        mixed = np.zeros(round(end * SAMPLE_RATE) - first, np.float32)
        for played in self.played:
            if played.channel in wanted and played.start < end and played.end > start:
                self._mix_in(mixed, first, played)
        return Sound(mixed.clip(1 - FULL_SCALE, FULL_SCALE - 1, out=mixed), SAMPLE_RATE)

    def _mix_in(self, mixed: Samples, first: int, played: Played) -> None:
        sound = resampled(read(played.clip), SAMPLE_RATE).samples
        began, is_loop = round(played.start * SAMPLE_RATE), played.channel == MUSIC
        last = round(min(first + len(mixed), played.end * SAMPLE_RATE, math.inf if is_loop else began + len(sound)))
        for at in range(max(first, began), last, _BLOCK):
            block, now = np.arange(at, min(at + _BLOCK, last)), at / SAMPLE_RATE
            level = self._levels[bisect_right(self._times, now + 1 / SAMPLE_RATE) - 1][played.channel]
            if is_loop:
                level *= min(1, (now - played.start) / FADE_SECONDS, (played.end - now) / FADE_SECONDS)
            mixed[block - first] += level * sound[(block - began) % len(sound)]

    def _play(self, channel: int, clip: bytes | None = None, seconds: float = 0.0, fade: float = 0.0) -> None:
        now = self._clock()
        if last := next((played for played in reversed(self.played) if played.channel == channel), None):
            last.end = min(last.end, now + fade)
        if clip:
            self.played.append(Played(channel, clip, now, now + seconds))


class TapeOutput(Output):
    """The real player and voices on a simulated loop, where every clip is ready in no time."""

    def __init__(self, loop: Loop, settings: Settings, warn: Callable[[str], None]) -> None:
        def report(fault: str | None) -> None:
            if fault:
                warn(fault)

        self.tape = Tape(loop.clock)
        self.studio = Studio(settings, warn, report, AtOnce)
        self._player = Player(loop, lambda: self.tape, self.studio, report)

    @property
    def is_busy(self) -> bool:
        return self._player.is_busy

    def follow(self, event: Event) -> None:
        if isinstance(event, Cue):
            self._player.add(event)

    def close(self) -> None:
        self.studio.close()
