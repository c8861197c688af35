"""From the AS5600's readings to a position that counts on through whole turns, with the false readings left out.

The Pico runs this very file, so it keeps to what MicroPython has, and has no clock.
"""

AS5600_STEPS = 4096
AS5600_NOISE = 8
BAND = 2 * AS5600_NOISE
"""How far apart two readings of a still arrow may be."""

# Near half a turn, a step forwards cannot be told from one backwards.
_LONGEST_STEP = 1700
# An arrow that is going this fast has not turned back by the next reading.
_BRISK_STEP = 128
# One wild reading may land on the mirror image by chance, and that is two jumps.
_MIRROR_JUMPS = 3


def nearest(difference: int, period: int = AS5600_STEPS, about: int = 0) -> int:
    """The difference, with as many whole periods as bring it nearest to `about`."""
    return (difference - about + period // 2) % period - period // 2 + about


def are_alike(step: int, other: int) -> bool:
    return abs(step - other) <= BAND + abs(other) // 4


class Track:
    """A reading that the arrow's speed does not explain is doubted, until the next says whether the arrow went there.

    Give each reading to `judge`, and then to `take`. Each returns whether it has set `position`.
    """

    def __init__(self, raw: int) -> None:
        self.position = self._raw = self._jumped_at = raw
        self.speed = 0
        """The last step."""
        self.doubted = 0
        """The step that is in doubt, or 0."""
        self.is_mirrored = False
        """With its DIR pin floating, the chip counts now one way and now the other."""
        self._jumps = 0

    def judge(self, raw: int) -> bool:
        first = self.doubted
        if not first:
            return False
        second, both = nearest(raw - self.position - first), nearest(raw - self.position, about=self.speed)
        heading = self.speed if first > 0 else -self.speed
        has_stayed = abs(second) <= BAND
        # Two steps that come to more than half a turn may be one short step the other way.
        is_short = abs(first + second) <= AS5600_STEPS // 2
        is_even = are_alike(second, first) and max(abs(first), abs(second)) <= _LONGEST_STEP and heading >= -BAND
        has_gone_on = first * second > 0 and (is_short or is_even or heading >= _BRISK_STEP)
        if abs(both) > BAND and (has_stayed or has_gone_on):
            self.believe()
            return True
        self.doubted = 0
        if are_alike(both, 2 * self.speed):
            self.speed = both
        return False

    def take(self, raw: int) -> bool:
        self._look_for_mirror(raw)
        step = nearest(raw - self.position)
        if are_alike(ahead := nearest(step, about=self.speed), self.speed):
            step = ahead
        elif abs(step) > BAND:
            self.doubted = step
            return False
        self._move(step)
        return True

    def believe(self) -> None:
        """The doubted reading has lasted, so it is true."""
        self._move(self.doubted)
        self.doubted = 0

    def _move(self, step: int) -> None:
        self.position += step
        # After a reading that was left out, a step is two steps long.
        self.speed = step if abs(step) <= _LONGEST_STEP else step // 2
        if abs(self.position - self._jumped_at) >= AS5600_STEPS and not self._jumps:
            self.is_mirrored = False

    def _look_for_mirror(self, raw: int) -> None:
        last, self._raw = self._raw, raw
        if abs(nearest(raw - last)) <= BAND:
            return
        self._jumps = self._jumps + 1 if abs(nearest(raw + last)) <= BAND else 0
        if self._jumps >= _MIRROR_JUMPS:
            self.is_mirrored, self._jumped_at = True, self.position
