"""A flicked arrow: telling a spin from a nudge, and finding where it came to rest."""

import math
from collections.abc import Callable

from hw.decoders.angles import AS5600_NOISE, AS5600_STEPS, Track, nearest
from hw.decoders.timing import SLACK_SECONDS
from hw.loop import Loop

STILL_SECONDS = 0.4
WILD_SECONDS = 0.25
"""A reading that lasts longer is no slip, even from a sensor that is dozing."""
MIRRORED = "the AS5600's reading jumps between an angle and its mirror image: wire its DIR pin to ground"
_READINGS_A_TURN = 4
_LONGEST_BURST = 10


class Arrow:
    """Follows a position that counts on through whole turns, so nothing here wraps.

    It is still for as far back as its positions all fit in one band of noise.
    """

    def __init__(
        self, loop: Loop, when_spun: Callable[[float], None], steps: int, noise: float, fewest_moves: int = 1
    ) -> None:
        self.zero = 0
        """The position of 0°."""
        self._loop = loop
        self._when_spun = when_spun
        self._steps = steps
        self._band = 2 * noise
        self._fewest_moves = fewest_moves
        self._alarm = loop.alarm(lambda: self._rest(loop.now))
        self.place(0)

    @property
    def degrees(self) -> float:
        return self._degrees(self.position)

    def place(self, position: int) -> None:
        """The arrow is lying here, and did not move to get here."""
        self.position = self._rested_at = position
        self._arrived = self._loop.now
        self._stays: dict[int, tuple[float, float]] = {}
        """For each position in the band: when it was last left, and the seconds spent on it."""
        self._went_round = False
        self._moves = 0
        self._jumps: list[tuple[float, int]] = []
        """When it made each of the first steps since its rest, and how long each was."""
        self._rests_at = math.inf
        """Infinite while it is at rest."""
        self._alarm.clear()

    def wait(self) -> None:
        """It may have moved just now, so it does not come to rest before the next `moved`."""
        self._alarm.clear()

    def moved(self, position: int, at: float | None = None) -> None:
        at = self._loop.now if at is None else at
        if self._rests_at <= at:
            self._rest(at)
        self._note_stay(at)
        if self._rests_at == math.inf:
            self._rested_at = self._median()
        if abs(step := position - self.position) > self._band and len(self._jumps) <= _LONGEST_BURST:
            self._jumps.append((at, step))
        self.position = position
        if abs(position - self._rested_at) >= self._steps:
            self._went_round = True
        since = None
        for place, (left, _) in self._stays.items():
            if abs(place - position) > self._band:
                since = left
        if since is not None:
            self._still_since(since, at)
        if self._rests_at < math.inf:
            self._alarm.set(self._rests_at)

    def _note_stay(self, now: float) -> None:
        # Taken out and put back, so that the stays remain in the order in which they were last left.
        _, seconds = self._stays.pop(self.position, (0.0, 0.0))
        self._stays[self.position] = (now, seconds + now - self._arrived)
        self._arrived = now

    def _still_since(self, since: float, now: float) -> None:
        self._stays = {place: stay for place, stay in self._stays.items() if stay[0] > since}
        due = since + STILL_SECONDS - SLACK_SECONDS
        if due > now:
            self._rests_at = due
            self._moves += 1

    def _median(self) -> int:
        """Unlike the mean, it is not drawn aside by the last counts of slowing down or the first of setting off."""
        to_go = sum(seconds for _, seconds in self._stays.values()) / 2
        for place, (_, seconds) in sorted(self._stays.items()):
            to_go -= seconds
            if to_go <= 0:
                return place
        return self.position

    def _rest(self, now: float) -> None:
        self._note_stay(now)
        self._alarm.clear()
        has_spun = self._went_round and self._moves >= self._fewest_moves and not self._is_burst()
        self._rests_at, self._went_round = math.inf, False
        self._moves, self._jumps = 0, []
        if has_spun:
            self._when_spun(self._degrees(self._mean(since=now - STILL_SECONDS / 2)))

    def _is_burst(self) -> bool:
        """A few wild readings in a row may add up to a turn, and they leave the arrow where it lay.

        So does a true turn that was read only a few times, but it takes time, and its steps are even. Only the first
        and the last may be short, since it starts and stops between two readings.
        """
        is_back = abs(nearest(self.position - self._rested_at, self._steps)) <= self._band
        if not (is_back and 0 < len(self._jumps) <= _LONGEST_BURST):
            return False
        times, steps = zip(*self._jumps, strict=True)
        even = steps[1:-1] if len(steps) > _READINGS_A_TURN else steps
        return bool(max(even) - min(even) > 2 * self._band or times[0] == times[-1])

    def _mean(self, since: float) -> float:
        """Of the places where it has lately been, which leaves out the last counts of slowing down."""
        stays = [(place - self.position, seconds) for place, (left, seconds) in self._stays.items() if left > since]
        return self.position + sum(off * seconds for off, seconds in stays) / sum(seconds for _, seconds in stays)

    def _degrees(self, position: float) -> float:
        return round((position - self.zero) * 360 / self._steps % 360, 1) % 360


class AngleArrow:
    """An arrow on an absolute sensor. It must be read four times a turn."""

    def __init__(
        self, loop: Loop, when_spun: Callable[[float], None], when_judged: Callable[[str | None], None]
    ) -> None:
        self.arrow = Arrow(loop, self._spun, AS5600_STEPS, AS5600_NOISE, _READINGS_A_TURN)
        self._loop = loop
        self._when_spun = when_spun
        self._when_judged = when_judged
        self._track: Track | None = None
        self._read_at = self._gap = 0.0
        self._is_mirrored = False
        self._lasted = loop.alarm(self._believe)

    def read(self, raw: int) -> None:
        track, now = self._track, self._loop.now
        read_at, gap = self._read_at, self._gap
        self._read_at, self._gap = now, now - read_at
        if track is None:
            self._track = Track(raw)
            self.arrow.place(raw)
            return
        if track.judge(raw):
            self.arrow.moved(track.position, read_at)
        # Only changes are reported, so a long silence is an arrow that has stopped.
        if self._gap > min(WILD_SECONDS, 4 * gap):
            track.speed = 0
        if track.take(raw):
            self._lasted.clear()
            self.arrow.moved(track.position)
        else:
            self._lasted.set(now + WILD_SECONDS)
            self.arrow.wait()
        self._check(track)

    def lose(self) -> None:
        """The sensor has failed: drop any spin under way, and take its next reading as a rest."""
        self.arrow.place(0)
        self._lasted.clear()
        self._track, self._is_mirrored = None, False

    def _believe(self) -> None:
        assert self._track is not None
        self._track.believe()
        self._track.speed = 0
        self.arrow.moved(self._track.position, self._read_at)
        self._check(self._track)

    def _check(self, track: Track) -> None:
        if track.is_mirrored != self._is_mirrored:
            self._is_mirrored = track.is_mirrored
            self._when_judged(MIRRORED if track.is_mirrored else None)

    def _spun(self, degrees: float) -> None:
        if not self._is_mirrored:
            self._when_spun(degrees)
